import type { Agent, ExitId, StageId } from '../model/agent';
import { catchUp } from '../runtime/log/file-changes';
import type { Run } from '../runtime/log/run';
import { takenExits } from '../runtime/log/source';
import { step } from '../runtime/log/step';

/** Where a call is, and where it has been. */
export interface ChatRoute {
  /** Absent for a single-prompt agent. */
  readonly current?: StageId;
  /** In order, repeats included. */
  readonly visited: readonly StageId[];
  readonly exits: readonly { readonly from: StageId; readonly exit: ExitId }[];
}

/** By today's ids: the log learns of a rename only with the next reply. */
export function routeIn(agent: Agent | undefined, run: Run): ChatRoute {
  const changes = agent ? catchUp(run, agent).filter(({ type }) => type === 'file-changed') : [];
  const { state, route } = changes.reduce(step, run);
  const taken = agent ? takenExits(agent, run) : [];
  const exits = taken.map(({ stage, exit }) => ({ from: stage.id, exit: exit.id }));
  return { current: state, visited: route, exits };
}
