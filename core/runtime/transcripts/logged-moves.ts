import type { Agent, Stage, StageId } from '../../model/agent';
import { componentEnteredBy, isFlex, startOfComponent } from '../../model/components';
import { stageById, stageNamed } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { groupedBy } from '../../syntax/grouped';
import type { FileOutline, NodeMove } from '../log/events';
import { outlineOf } from '../log/file-changes';
import { withGoneNodes } from '../log/node-names';
import type { Run } from '../log/run';
import type { CallLog } from './call-log';
import type { LoggedStage } from './log-items';

/** The id of what a log names. Nodes of several components may have one key: the nearest counts. */
export function idOfLogged(agent: Agent, { name, key }: LoggedStage, from?: Stage): StageId {
  if (agent.dialect.kind !== 'flow') {
    return name;
  }
  const keyed = (key === undefined ? undefined : stagesByKey(agent).get(key)) ?? [];
  const scope = from && scopeAfter(agent, from);
  const nearest = keyed.find(({ component }) => component === scope) ?? keyed[0];
  return (nearest ?? stageNamed(agent, name))?.id ?? ((key ?? name) as StageId);
}

export function stagesNamedIn({ firstStage, items }: CallLog): LoggedStage[] {
  const reached = items.filter((item) => item.kind === 'move').map(({ to }) => to);
  return firstStage ? [firstStage, ...reached] : reached;
}

/** Today's outline, with the names of the logged nodes that the file has lost. */
export function outlineFor(agent: Agent, log: CallLog): FileOutline {
  const file = outlineOf(agent);
  const gone = (file.nodes ? stagesNamedIn(log) : [])
    .map((stage) => ({ id: idOfLogged(agent, stage), title: stage.name }))
    .filter(({ id }) => !stageById(agent, id))
    .map(({ id, title }) => [id, { id, key: id, title }] as const);
  return gone.length > 0
    ? { ...file, nodes: withGoneNodes(file.nodes, [...new Map(gone).values()]) }
    : file;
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

const stagesByKey = cachedPer(({ stages }: Agent) => groupedBy(stages, ({ key }) => key?.value));
