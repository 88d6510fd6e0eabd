import { hasUnreadExit } from '../../dialects/unread-exits';
import { addEdge } from '../../edits/edges';
import type { Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { findValues } from '../../model/equation-search';
import { movesOutOf, reachableStages } from '../../model/routes';
import { quote } from '../../syntax/wording';
import { asGuess, fixBy } from '../fixes';
import type { Fix, GraphRule, RuleContext } from '../rule';
import { stageSpan } from '../spans';
import { keyOf } from '../unknown-stage';
import { describeCase } from './domains';
import { mayEndIn } from './endings';
import { branch, equationEdge, flowOf, GOODBYE, promptEdge } from './example-parts';
import { namesTestedBy, soleEquationsOf } from './exits';

const MAX_CHOICES = 5;

const EDGES = [equationEdge('edge-1', ['{{direction}}', '==', 'outbound'], 'goodbye')];

export const noFallback: GraphRule = {
  id: 'no-fallback',
  only: 'flow',
  severity: 'warning',
  reason:
    'A node that does not speak has only equations, and no connected else edge. When none is true ' +
    'the call stays in it. Testing for both `true` and `false` is not enough, since a failed tool ' +
    'sets neither. A speaking node needs no else: staying is what it is for.',
  bad: flowOf(branch('check', { edges: EDGES, else_edge: promptEdge('edge-2', 'Else') }), GOODBYE),
  good: flowOf(
    branch('check', { edges: EDGES, else_edge: promptEdge('edge-2', 'Else', 'goodbye') }),
    GOODBYE,
  ),

  checkGraph: (context) =>
    [...reachableStages(context.agent)].flatMap((stage) => {
      const { agent } = context;
      const isSilent = stage.work.kind !== 'talk' && !mayEndIn(agent, stage);
      const equations = isSilent && !isFlex(agent, stage.component) && soleEquationsOf(stage);
      const missed = equations ? findValues([], equations) : 'none';
      if (!equations || missed === 'none' || hasUnreadExit(agent, stage)) {
        return [];
      }
      const names = namesTestedBy(equations);
      const example =
        missed === 'unknown' || names.length === 0
          ? ''
          : `, as when ${describeCase(names, missed)}`;
      return {
        span: stageSpan(stage),
        message: `A call stays in ${quote(stage.title)} if none of its equations is true${example}. Connect an else edge.`,
        fixes: () => elseEdgeFixes(context, stage),
      };
    }),
};

/** The rest usually goes where one of the cases does, but the file does not say which. */
function elseEdgeFixes(context: RuleContext, stage: Stage): Fix[] {
  const { agent } = context;
  const choices = new Set(movesOutOf(agent, stage).map(({ to }) => to));
  return [...choices].slice(0, MAX_CHOICES).map((choice) => {
    const changes = addEdge(agent, stage, keyOf(choice), { kind: 'else' });
    return asGuess(fixBy(context, `Otherwise go to ${quote(choice.title)}`, changes));
  });
}
