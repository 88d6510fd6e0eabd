import { mergeEdges, removeEdge } from '../../edits/edges';
import { fingerprintOf } from '../../edits/fingerprint';
import type { Edge, State } from '../../model/agent';
import { cachedPer } from '../../syntax/cached';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import { repeatsIn } from '../repeats';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { nameSpan } from '../spans';

export const duplicateDestination: GraphRule = {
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

  checkGraph(context) {
    const { states, dialect } = context.agent;
    const consequence = dialect.refusesDuplicateDestinations
      ? `${dialect.label} refuses a second one`
      : 'the model cannot tell the two apart';
    return states.flatMap((state) =>
      repeatsIn(state.edges, (edge) => edge.destination)
        .filter(({ name }) => name.value !== '')
        .map(({ item, name, first, firstName }) => ({
          span: nameSpan(name),
          message: `This state already has an edge to ${quote(name.value)}, and ${consequence}. Merge them into one edge.`,
          related: [{ span: nameSpan(firstName), message: 'The first edge to that state.' }],
          fixes: () => fixesFor(context, state, first, item),
        })),
    );
  },
};

function fixesFor(context: RuleContext, state: State, first: Edge, repeat: Edge): Fix[] {
  const removal = removeEdge(state, repeat);
  if (exactCopiesIn(state).has(repeat)) {
    return [{ ...fixBy(context, 'Remove this copy of the edge', removal), isAutomatic: true }];
  }
  return [
    fixBy(context, 'Merge this edge into the first', mergeEdges(state, first, repeat)),
    fixBy(context, 'Remove this edge', removal),
  ];
}

/** The edges that say nothing but what an earlier one says. */
const exactCopiesIn = cachedPer((state: State): ReadonlySet<Edge> => {
  const originals = new Map(
    state.edges.toReversed().map((edge) => [fingerprintOf(edge.node), edge]),
  );
  const copies = new Set(state.edges);
  originals.forEach((original) => copies.delete(original));
  return copies;
});
