import { KEYS } from '../../dialects/keys';
import { setStart } from '../../edits/stages';
import { stageIds } from '../../model/stages';
import { isAbsentOrNull } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { stagesKeySpan } from '../spans';
import { hasNamelessStage } from '../unknown-stage';

const MAX_CHOICES = 5;

export const missingStartingState: GraphRule = {
  id: 'missing-starting-state',
  severity: (dialect) => (dialect.requiresStartingState ? 'error' : 'info'),
  reason:
    'Dialgem requires `starting_state` when there are states. In the Retell format a call then ' +
    'starts in the first state of the list, so reordering the states changes the start.',
  bad: { ...retellAgent({ name: 'welcome' }), starting_state: null },
  good: retellAgent({ name: 'welcome' }),

  checkGraph(context) {
    const { agent } = context;
    const [first] = agent.stages;
    if (!first || !isAbsentOrNull(agent.startNode)) {
      return [];
    }
    const firstName = first.label ? `, ${quote(first.label.value)}` : '';
    const message = agent.dialect.requiresStartingState
      ? `${agent.dialect.label} refuses states without a "${KEYS.startingState}". Set it, for example to the first state${firstName}.`
      : `"${KEYS.startingState}" is not set, so calls start in the first state${firstName}. Set it, and the order of states no longer matters.`;
    const span = agent.startNode?.span ?? stagesKeySpan(agent);
    return [{ span, message, fixes: () => fixesFor(context) }];
  },
};

function fixesFor(context: RuleContext): Fix[] {
  const { agent } = context;
  // Writing down the start that is in force anyway leaves nothing to choose.
  const firstIsInForce = !agent.dialect.requiresStartingState && !hasNamelessStage(agent);
  return stageIds(agent)
    .filter((name) => name !== '')
    .slice(0, MAX_CHOICES)
    .map((name, index) => ({
      ...fixBy(context, `Start in ${quote(name)}`, setStart(agent, name)),
      isAutomatic: firstIsInForce && index === 0,
    }));
}
