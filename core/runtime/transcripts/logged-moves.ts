import type { Agent, Stage, StageId } from '../../model/agent';
import { componentEnteredBy, isFlex, startOfComponent } from '../../model/components';
import { stageById, stageNamed } from '../../model/stages';
import type { NodeMove } from '../log/events';
import type { Run } from '../log/run';
import type { LoggedStage } from './call-log';

/** The id of what a log names. Nodes of several components may have one key: the nearest counts. */
export function idOfLogged(agent: Agent, { name, key }: LoggedStage, from?: Stage): StageId {
  if (agent.dialect.kind !== 'flow') {
    return name;
  }
  const keyed = agent.stages.filter((stage) => key !== undefined && stage.key?.value === key);
  const scope = from && scopeAfter(agent, from);
  const nearest = keyed.find(({ component }) => component === scope) ?? keyed[0];
  return (nearest ?? stageNamed(agent, name))?.id ?? name;
}

/** How today's file allows a flow's move. Nothing if it does not. */
export function wayTo(
  agent: Agent,
  run: Run,
  to: Stage,
): Pick<NodeMove, 'via' | 'exit'> | undefined {
  const from = stageById(agent, run.state);
  if (!from) {
    return undefined;
  }
  const way = run.trail.waysBack.at(-1);
  const isBack = way?.global === from.id && way.to === to.id;
  const backs = isBack ? from.exits.filter(({ goesBack }) => goesBack) : [];
  const exits = backs.length > 0 ? backs : from.exits.filter((exit) => exit.to === to.id);
  if (exits.length > 0) {
    // A log does not tell which of two edges to one node was taken.
    const exit = exits.length === 1 ? exits[0]?.id : undefined;
    return { via: backs.length > 0 ? 'back' : 'exit', exit };
  }
  const entered = componentEnteredBy(agent, from);
  if (entered && startOfComponent(agent, entered) === to) {
    return { via: 'enter' };
  }
  if (
    from.work.kind === 'end' &&
    from.component &&
    componentEnteredBy(agent, to) === from.component
  ) {
    return { via: 'leave' };
  }
  if (from.component === to.component && isFlex(agent, to.component)) {
    return { via: 'free' };
  }
  return to.global && { via: 'global' };
}

function scopeAfter(agent: Agent, from: Stage): Stage['component'] {
  return from.work.kind === 'end' ? undefined : (componentEnteredBy(agent, from) ?? from.component);
}
