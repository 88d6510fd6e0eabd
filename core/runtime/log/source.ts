import { offersIn } from '../../compose/model-view';
import type { Agent, Exit, Stage, StageId } from '../../model/agent';
import { stageById } from '../../model/stages';
import type { Span } from '../../syntax/span';
import { catchUp } from './file-changes';
import type { Entry, Run } from './run';
import { step } from './step';

export interface TakenExit {
  readonly stage: Stage;
  readonly exit: Exit;
}

/** Where today's file has the edge, tool, opening or state behind an entry, if it still does. */
export function sourceOf(agent: Agent, entry: Entry, run: Run): Span | undefined {
  const renames = renamesIn(catchUp(run, agent).reduce(step, run));
  if (entry.kind === 'move') {
    return exitBehind(agent, entry, renames)?.exit.destination?.span;
  }
  const stage = stageById(agent, entry.state && todaysId(entry.state, entry, renames));
  if (entry.kind === 'tool') {
    return offersIn(agent, stage).find((offer) => offer.name === entry.name)?.source;
  }
  const isOpening = entry.kind === 'agent' && entry.source === 'opening';
  return isOpening ? agent.opening.message?.span : stage?.label?.span;
}

/** The exits of today's file that a run has taken, in order, repeats included. */
export function takenExits(agent: Agent, run: Run): TakenExit[] {
  const renames = renamesIn(catchUp(run, agent).reduce(step, run));
  return run.entries.flatMap((entry) => exitBehind(agent, entry, renames) ?? []);
}

interface Rename {
  readonly event: number;
  readonly from: StageId;
  readonly to: StageId;
}

function exitBehind(agent: Agent, entry: Entry, renames: readonly Rename[]): TakenExit | undefined {
  if (entry.kind !== 'move') {
    return undefined;
  }
  const stage = stageById(agent, entry.state && todaysId(entry.state, entry, renames));
  const to = todaysId(entry.to, entry, renames);
  // An old log names no exit, and the id of a state's edge changes with its destination's name.
  const exit =
    stage?.exits.find(({ id }) => id === entry.exit) ?? stage?.exits.find((each) => each.to === to);
  return stage && exit && { stage, exit };
}

function renamesIn({ entries }: Run): Rename[] {
  return entries.flatMap(({ event, ...entry }) =>
    entry.kind === 'notice' && entry.notice.about === 'file-changed'
      ? entry.notice.renamed.map((rename) => ({ event, ...rename }))
      : [],
  );
}

function todaysId(then: StageId, { event }: Entry, renames: readonly Rename[]): StageId {
  return renames
    .filter((rename) => rename.event > event)
    .reduce((id, { from, to }) => (id === from ? to : id), then);
}
