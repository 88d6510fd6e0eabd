import { mergeEdges, removeEdge } from '../../edits/edges';
import { fingerprintOf } from '../../edits/fingerprint';
import type { Exit, Stage } from '../../model/agent';
import { cachedPer } from '../../syntax/cached';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import { repeatsIn } from '../repeats';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { nameSpan } from '../spans';

export const duplicateDestination: GraphRule = {
  id: 'duplicate-destination',
  only: 'states',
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
    const { stages, dialect } = context.agent;
    const consequence = dialect.refusesDuplicateDestinations
      ? `${dialect.label} refuses a second one`
      : 'the model cannot tell the two apart';
    return stages.flatMap((stage) =>
      repeatsIn(stage.exits, (exit) => exit.destination)
        .filter(({ name }) => name.value !== '')
        .map(({ item, name, first, firstName }) => ({
          span: nameSpan(name),
          message: `This state already has an edge to ${quote(name.value)}, and ${consequence}. Merge them into one edge.`,
          related: [{ span: nameSpan(firstName), message: 'The first edge to that state.' }],
          fixes: () => fixesFor(context, stage, first, item),
        })),
    );
  },
};

function fixesFor(context: RuleContext, stage: Stage, first: Exit, repeat: Exit): Fix[] {
  const removal = removeEdge(context.agent, stage, repeat);
  if (exactCopiesIn(stage).has(repeat)) {
    return [{ ...fixBy(context, 'Remove this copy of the edge', removal), isAutomatic: true }];
  }
  return [
    fixBy(context, 'Merge this edge into the first', mergeEdges(stage, first, repeat)),
    fixBy(context, 'Remove this edge', removal),
  ];
}

/** The edges that say nothing but what an earlier one says. */
const exactCopiesIn = cachedPer((stage: Stage): ReadonlySet<Exit> => {
  const originals = new Map(
    stage.exits.toReversed().map((exit) => [fingerprintOf(exit.node), exit]),
  );
  const copies = new Set(stage.exits);
  originals.forEach((original) => copies.delete(original));
  return copies;
});
