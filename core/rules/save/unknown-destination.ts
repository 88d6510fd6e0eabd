import { stateNamed } from '../../model/states';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { AgentRule } from '../rule';
import { nameSpan } from '../spans';
import { adviceOnUnknownState, hasNamelessState } from '../unknown-state';

export const unknownDestination: AgentRule = {
  id: 'unknown-destination',
  severity: 'error',
  reason: 'An edge must lead to a state of the same agent. Names are case-sensitive.',
  bad: retellAgent({ name: 'welcome', edges: [edgeTo('bookng')] }, { name: 'booking' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  check({ agent }) {
    if (hasNamelessState(agent)) {
      return [];
    }
    return agent.states
      .flatMap((state) => state.edges.flatMap((edge) => edge.destination ?? []))
      .filter((name) => !stateNamed(agent, name.value))
      .map((name) => ({
        span: nameSpan(name),
        message: `This edge leads to ${quote(name.value)}, which is not a state. ${adviceOnUnknownState(agent, name.value)}`,
      }));
  },
};
