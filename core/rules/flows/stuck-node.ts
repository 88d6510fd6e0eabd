import { hasUnreadExit } from '../../dialects/unread-exits';
import type { Agent, Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { findValues } from '../../model/equation-search';
import { reachableStages } from '../../model/routes';
import { changesWithTime } from '../../model/system-variables';
import { isOpaque, namesStoredIn } from '../../symbols/variables/effects';
import { standingAt } from '../../symbols/variables/standing';
import { quote, quoteList } from '../../syntax/wording';
import type { GraphRule } from '../rule';
import { stageSpan } from '../spans';
import { choicesByVariable } from './domains';
import { mayEndIn } from './endings';
import { equationEdge, flowOf, GOODBYE, promptEdge, speaking } from './example-parts';
import { namesTestedBy, soleEquationsOf } from './exits';

export const stuckNode: GraphRule = {
  id: 'stuck-node',
  only: 'flow',
  severity: 'warning',
  reason:
    'Talking sets no variable. A speaking node whose only exits are equations, on variables that ' +
    'none of its tools sets, keeps every call for which they were false on arrival.',
  bad: flowOf(
    speaking('booking', {
      edges: [equationEdge('edge-1', ['{{is_booked}}', '==', 'true'], 'goodbye')],
    }),
    GOODBYE,
  ),
  good: flowOf(
    speaking('booking', { edges: [promptEdge('edge-1', 'The table is booked.', 'goodbye')] }),
    GOODBYE,
  ),

  checkGraph: ({ agent }) =>
    [...reachableStages(agent)].flatMap((stage) => {
      const names = awaitedNames(agent, stage);
      if (names.length === 0) {
        return [];
      }
      return {
        span: stageSpan(stage),
        message: `The only exits of ${quote(stage.title)} test ${quoteList(names, 3)}, which nothing sets here, so a call can be stuck whatever the caller says. Add a prompt edge, for example to a node that extracts the value.`,
      };
    }),
};

/** The variables for which a call can wait here in vain. */
function awaitedNames(agent: Agent, stage: Stage): string[] {
  const isJudged =
    stage.work.kind === 'talk' && !isFlex(agent, stage.component) && !isOpaque(agent, stage);
  const equations = isJudged && soleEquationsOf(stage);
  if (!equations || mayEndIn(agent, stage) || hasUnreadExit(agent, stage)) {
    return [];
  }
  const names = namesTestedBy(equations);
  const setHere = namesStoredIn(agent, stage);
  if (names.some((name) => setHere.includes(name) || changesWithTime(name))) {
    return [];
  }
  const domainOf = (name: string) =>
    standingAt(agent, name, stage, undefined) === 'always'
      ? choicesByVariable(agent).get(name)
      : undefined;
  return findValues([], equations, domainOf) === 'none' ? [] : names;
}
