import { replaceString } from '../../edits/change';
import { unusedEdgeKey } from '../../edits/flows/new-keys';
import { stagesWithin } from '../../model/components';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import { repeatsIn } from '../repeats';
import type { GraphRule } from '../rule';
import { nameSpan } from '../spans';
import { flowOf, GOODBYE, promptEdge, speaking } from './example-parts';

const withEdgeIds = (first: string, second: string) =>
  flowOf(
    speaking('booking', {
      edges: [
        promptEdge(first, 'The table is booked.', 'goodbye'),
        promptEdge(second, 'The caller gives up.', 'goodbye'),
      ],
    }),
    GOODBYE,
  );

export const duplicateEdgeId: GraphRule = {
  id: 'duplicate-edge-id',
  only: 'flow',
  severity: ({ id }) => (id === 'retell' ? 'error' : 'warning'),
  reason:
    'Users report that Retell refuses a flow in which two edges have one id, whatever their nodes ' +
    'and kinds. It happens when a node is copied by hand.',
  bad: withEdgeIds('edge-1', 'edge-1'),
  good: withEdgeIds('edge-1', 'edge-2'),

  checkGraph(context) {
    const { agent } = context;
    const repeats = [undefined, ...agent.components].flatMap((scope) => {
      const exits = stagesWithin(agent, scope).flatMap((stage) => stage.exits);
      return repeatsIn(exits, ({ key, goesBack }) => (goesBack ? undefined : key));
    });
    return repeats.map(({ name, firstName }) => ({
      span: nameSpan(name),
      message: `Another edge also has the id ${quote(name.value)}. Give this one an id of its own.`,
      related: [{ span: nameSpan(firstName), message: 'The first edge with this id.' }],
      fixes() {
        const id = unusedEdgeKey(agent);
        return [fixBy(context, `Change to ${quote(id)}`, replaceString(name, id))];
      },
    }));
  },
};
