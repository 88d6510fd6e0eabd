import { checkShape } from '../../dialects/shape/check-shape';
import { hasUnreadExit } from '../../dialects/unread-exits';
import type { Agent, Exit, Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { formulaOf } from '../../model/equation';
import { reachableStages } from '../../model/routes';
import { cachedPerGraph } from '../../symbols/bases';
import { encloses } from '../../syntax/span';
import { quote, shorten } from '../../syntax/wording';
import { asGuess } from '../fixes';
import type { Report, StageRule } from '../rule';
import { exitSpan } from '../spans';
import { flowOf, GOODBYE, promptEdge, speaking } from './example-parts';
import { isStub, removalOf } from './exits';

const cancellingTo = (destination?: string) =>
  flowOf(
    speaking('booking', {
      edges: [
        promptEdge('edge-1', 'The table is booked.', 'goodbye'),
        promptEdge('edge-2', 'The caller gives up.', destination),
      ],
    }),
    GOODBYE,
  );

export const unconnectedEdge: StageRule = {
  id: 'unconnected-edge',
  only: 'flow',
  severity: 'warning',
  reason:
    'An edge without a destination saves, and the call then stays where it is. It is only an info ' +
    'for what the dashboard adds by itself (a blank edge, an else, a failed transfer), in flex ' +
    'mode, and in a node that no call reaches.',
  bad: cancellingTo(),
  good: cancellingTo('goodbye'),

  checkStage(context, stage) {
    const loose =
      stage?.exits.filter(({ destination, goesBack }) => !destination && !goesBack) ?? [];
    if (!stage || loose.length === 0 || hasUnreadExit(context.agent, stage)) {
      return [];
    }
    // Where the destination is required, its absence is a fault of shape.
    const faults = checkShape(context.agent, stage);
    const isReported = ({ node }: Exit) => faults.some(({ span }) => encloses(node.span, span));
    return loose
      .filter((exit) => !isReported(exit))
      .map((exit): Report => ({
        span: exitSpan(exit),
        message: explain(exit),
        severity: isHarmless(context.agent, stage, exit) ? 'info' : undefined,
        fixes() {
          const removal = removalOf(context, stage, exit);
          return 'setPhrase' in exit.when ? [] : [isStub(exit) ? removal : asGuess(removal)];
        },
      }));
  },
};

function isHarmless(agent: Agent, stage: Stage, exit: Exit): boolean {
  const isTransfer = stage.work.kind === 'run' && stage.work.tool?.effect.kind === 'hand-over';
  const isDashboards = isStub(exit) || exit.when.kind === 'else' || isTransfer;
  return isDashboards || isFlex(agent, stage.component) || !reachableIds(agent).has(stage.id);
}

const reachableIds = cachedPerGraph(
  (agent) => new Set([...reachableStages(agent)].map(({ id }) => id)),
);

function explain(exit: Exit): string {
  const { when, description } = exit;
  if (isStub(exit)) {
    return 'This edge has neither a condition nor a destination. Finish it, or remove it.';
  }
  if ('setPhrase' in when) {
    return `The ${quote(when.setPhrase)} edge has no destination, so the call stays here in that case. Connect it.`;
  }
  const condition =
    when.kind === 'equation'
      ? shorten(formulaOf(when.terms, when.join), 80)
      : quote(description?.value ?? '');
  return `The edge for ${condition} has no destination, so the call stays here in that case. Connect it, or remove it.`;
}
