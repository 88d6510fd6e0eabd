import { hasUnreadExit } from '../../dialects/unread-exits';
import type { Agent, Stage } from '../../model/agent';
import { isFlex, jumpTargets } from '../../model/components';
import { reachableStages, stagesThatReach } from '../../model/routes';
import { destinationOf, toolRunBy, toolsIn } from '../../model/stages';
import { endsCall } from '../../model/tool';
import { quote } from '../../syntax/wording';
import type { Report } from '../rule';
import { stageSpan } from '../spans';
import { hasUnclearExit } from '../structure/unclear-exits';
import { connectedExits, isStub } from './exits';

/** Whether a call can be over once it is here. An end in a component only returns, but that is enough. */
export function mayEndIn(agent: Agent, stage: Stage): boolean {
  const run = toolRunBy(agent, stage);
  const { kind } = stage.work;
  return (
    kind === 'end' ||
    kind === 'unknown' ||
    [...toolsIn(agent, stage), ...(run ? [run] : [])].some(endsCall)
  );
}

/** An edge that was described and then left unconnected has its own finding. */
export function isDeadEnd(agent: Agent, stage: Stage): boolean {
  const hasLooseEdge = stage.exits.some((exit) => !isStub(exit) && exit.when.kind !== 'else');
  return (
    connectedExits(stage).length === 0 &&
    !hasLooseEdge &&
    !isFlex(agent, stage.component) &&
    !mayEndIn(agent, stage) &&
    !mayJumpToEnd(agent, stage) &&
    !hasUnreadExit(agent, stage)
  );
}

/** A global goodbye serves every node that hears the caller. Other global nodes are for other things. */
function mayJumpToEnd(agent: Agent, stage: Stage): boolean {
  const isEnd = (each: Stage | undefined): boolean => each?.work.kind === 'end';
  const isGoodbye = (target: Stage): boolean =>
    isEnd(target) ||
    target.exits.some((exit) => exit.when.kind === 'skip' && isEnd(destinationOf(agent, exit)));
  return stage.work.kind === 'talk' && jumpTargets(agent, stage.component).some(isGoodbye);
}

/** Where calls go round with no way to an end. One cause gets one finding, where they get in. */
export function endlessRoutes(agent: Agent): Report[] {
  const isSettled = (stage: Stage): boolean =>
    mayEndIn(agent, stage) ||
    isFlex(agent, stage.component) ||
    hasUnclearExit(agent, stage) ||
    connectedExits(stage).length === 0 ||
    stage.exits.some(({ goesBack }) => goesBack);
  const mayEnd = stagesThatReach(agent, agent.stages.filter(isSettled));
  const ending = stagesThatReach(
    agent,
    agent.stages.filter((stage) => mayEndIn(agent, stage)),
  );
  const endless = [...reachableStages(agent)].filter(
    (stage) =>
      !mayEnd.has(stage) &&
      !jumpTargets(agent, stage.component).some((target) => ending.has(target)),
  );
  return endless.slice(0, 1).map((stage) => ({
    span: stageSpan(stage),
    message: `From ${quote(stage.title)} on, no route leads to an end or a transfer, so only the caller can hang up. Add an edge to an end node.`,
  }));
}
