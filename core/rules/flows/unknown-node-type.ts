import { NODE_TYPES, type NodeType } from '../../dialects/flows/read-node';
import { retypeNode } from '../../edits/flows/nodes';
import { nearestName } from '../../syntax/nearest-name';
import { quote, quoteList } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';
import { flowOf, GOODBYE, promptEdge } from './example-parts';

/** The dashboard's words for some types, which people then write in files. */
const OTHER_WORDS = new Map<string, NodeType>([
  ['logic_split', 'branch'],
  ['logic', 'branch'],
  ['end_call', 'end'],
  ['ending', 'end'],
  ['transfer', 'transfer_call'],
  ['call_transfer', 'transfer_call'],
  ['agent_transfer', 'agent_swap'],
  ['send_sms', 'sms'],
  ['extract_variable', 'extract_dynamic_variables'],
]);

const ofType = (type: string) =>
  flowOf({ id: 'check', type, else_edge: promptEdge('edge-1', 'Else', 'goodbye') }, GOODBYE);

export const unknownNodeType: StageRule = {
  id: 'unknown-node-type',
  only: 'flow',
  severity: 'warning',
  reason:
    'Retell refuses a type that it does not know, but it may have added one since this release. ' +
    "The node's edges and the rest of the flow are still checked.",
  bad: ofType('logic_split'),
  good: ofType('branch'),

  checkStage(context, stage) {
    const type = stage?.work.kind === 'unknown' ? stage.type : undefined;
    if (!stage || !type) {
      return [];
    }
    const nearest = nearestName(type.value, NODE_TYPES);
    const meant = OTHER_WORDS.get(type.value) ?? NODE_TYPES.find((each) => each === nearest);
    const advice = meant
      ? `Did you mean ${quote(meant)}?`
      : `The types are ${quoteList(NODE_TYPES, NODE_TYPES.length)}.`;
    return [
      {
        span: nameSpan(type),
        message: `${quote(type.value)} is no node type that we know, so what this node does was not checked. ${advice}`,
        fixes: () =>
          meant
            ? [fixBy(context, `Change to ${quote(meant)}`, retypeNode(context.agent, stage, meant))]
            : [],
      },
    ];
  },
};
