import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { repeatsIn } from '../repeats';
import type { AgentRule } from '../rule';
import { nameSpan } from '../spans';

export const duplicateDestination: AgentRule = {
  id: 'duplicate-destination',
  severity: (dialect) => (dialect.refusesDuplicateDestinations ? 'error' : 'warning'),
  reason:
    'Each edge becomes a tool named after its destination, so two edges from one state to the ' +
    'same state make two tools with one name. Retell refuses that; what Dialgem does is not known.',
  bad: retellAgent(
    { name: 'welcome', edges: [edgeTo('booking'), edgeTo('booking', 'The caller wants a room.')] },
    { name: 'booking' },
  ),
  good: retellAgent(
    { name: 'welcome', edges: [edgeTo('booking', 'The caller wants a table or a room.')] },
    { name: 'booking' },
  ),

  check({ agent: { states, dialect } }) {
    const consequence = dialect.refusesDuplicateDestinations
      ? `${dialect.label} refuses a second one`
      : 'the model cannot tell the two apart';
    return states
      .flatMap((state) => repeatsIn(state.edges, (edge) => edge.destination))
      .filter(({ name }) => name.value !== '')
      .map(({ name, firstName }) => ({
        span: nameSpan(name),
        message: `This state already has an edge to ${quote(name.value)}, and ${consequence}. Merge them into one edge.`,
        related: [{ span: nameSpan(firstName), message: 'The first edge to that state.' }],
      }));
  },
};
