import { KEYS } from '../../dialects/keys';
import { isAbsentOrNull } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import type { AgentRule } from '../rule';
import { statesKeySpan } from '../spans';

export const missingStartingState: AgentRule = {
  id: 'missing-starting-state',
  severity: (dialect) => (dialect.requiresStartingState ? 'error' : 'info'),
  reason:
    'Dialgem requires `starting_state` when there are states. In the Retell format a call then ' +
    'starts in the first state of the list, so reordering the states changes the start.',
  bad: { ...retellAgent({ name: 'welcome' }), starting_state: null },
  good: retellAgent({ name: 'welcome' }),

  check({ agent }) {
    const [first] = agent.states;
    if (!first || !isAbsentOrNull(agent.startingStateNode)) {
      return [];
    }
    const firstName = first.name ? `, ${quote(first.name.value)}` : '';
    const message = agent.dialect.requiresStartingState
      ? `${agent.dialect.label} refuses states without a "${KEYS.startingState}". Set it, for example to the first state${firstName}.`
      : `"${KEYS.startingState}" is not set, so calls start in the first state${firstName}. Set it, and the order of states no longer matters.`;
    return [{ span: agent.startingStateNode?.span ?? statesKeySpan(agent), message }];
  },
};
