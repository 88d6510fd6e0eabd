import { hasUnreadExit } from '../../dialects/unread-exits';
import { replaceString } from '../../edits/change';
import { removeExample } from '../../edits/flows/flow-edges';
import type { Stage } from '../../model/agent';
import { stageById } from '../../model/stages';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { asGuess, fixBy } from '../fixes';
import type { Fix, RuleContext, StageRule } from '../rule';
import { nameSpan } from '../spans';
import { keyOf } from '../unknown-stage';
import { flowOf, GOODBYE, promptEdge, speaking } from './example-parts';

const MAX_CHOICES = 5;

const teaching = (destination: string) =>
  flowOf(
    speaking('booking', {
      edges: [promptEdge('edge-1', 'The table is booked.', 'goodbye')],
      finetune_transition_examples: [
        {
          id: 'example-1',
          transcript: [{ role: 'user', content: 'That is all.' }],
          destination_node_id: destination,
        },
      ],
    }),
    GOODBYE,
  );

export const orphanedExample: StageRule = {
  id: 'orphaned-example',
  only: 'flow',
  severity: ({ id }) => (id === 'retell' ? 'error' : 'warning'),
  reason:
    'A transition example must name a node to which its own node has an edge, or a global node. ' +
    'Retell refuses one that was left behind when an edge moved.',
  bad: teaching('deposit'),
  good: teaching('goodbye'),

  checkStage(context, stage) {
    const { agent } = context;
    if (!stage) {
      return [];
    }
    return stage.examples.flatMap((example) => {
      const { destination, to } = example;
      const target = stageById(agent, to);
      const isValid = target?.global !== undefined || stage.exits.some((exit) => exit.to === to);
      if (!to || !destination || isValid || hasUnreadExit(agent, stage)) {
        return [];
      }
      const fault = target ? `to which ${quote(stage.title)} has no edge` : 'which is not a node';
      return {
        span: nameSpan(destination),
        message: `This example leads to ${quote(target?.title ?? destination.value)}, ${fault}. Point it at one of this node's destinations, or remove it.`,
        fixes: () =>
          [
            ...redirections(context, stage, destination),
            fixBy(context, 'Remove this example', removeExample(stage, example)),
          ].map(asGuess),
      };
    });
  },
};

function redirections(context: RuleContext, { exits }: Stage, destination: JsonString): Fix[] {
  const choices = new Set(exits.flatMap(({ to }) => stageById(context.agent, to) ?? []));
  return [...choices]
    .slice(0, MAX_CHOICES)
    .map((choice) =>
      fixBy(
        context,
        `Point it at ${quote(choice.title)}`,
        replaceString(destination, keyOf(choice)),
      ),
    );
}
