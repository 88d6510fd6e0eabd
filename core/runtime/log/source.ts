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
    const exit = exitBehind(agent, entry, renames)?.exit;
    const to = entry.via && stageById(agent, todaysId(entry.to, entry, renames));
    const jump = entry.via === 'global' ? to?.global?.condition : undefined;
    return (exit?.destination ?? exit?.key ?? jump)?.span ?? spanOfName(to);
  }
  const stage = stageById(agent, entry.state && todaysId(entry.state, entry, renames));
  if (entry.kind === 'tool') {
    const offer = offersIn(agent, stage).find(({ name }) => name === entry.name);
    return offer?.source ?? (stage?.work.kind === 'talk' ? undefined : spanOfName(stage));
  }
  const isOpening = entry.kind === 'agent' && entry.source === 'opening';
  return isOpening ? agent.opening.message?.span : spanOfName(stage);
}

/** A node need not have a name. */
export function spanOfName(stage: Stage | undefined): Span | undefined {
  return (stage?.label ?? stage?.key)?.span;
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
  const byEnd = entry.via ? undefined : stage?.exits.find((each) => each.to === to);
  const exit = stage?.exits.find(({ id }) => id === entry.exit) ?? byEnd;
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
