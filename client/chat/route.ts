import type { Agent, ExitId, StageId } from '../../core/model/agent';
import { catchUp } from '../../core/runtime/log/file-changes';
import type { Run } from '../../core/runtime/log/run';
import { takenExits } from '../../core/runtime/log/source';
import { step } from '../../core/runtime/log/step';

/** Where a call is, and where it has been. */
export interface ChatRoute {
  /** Absent for a single-prompt agent. */
  readonly current?: StageId;
  /** In order, repeats included. */
  readonly visited: readonly StageId[];
  readonly exits: readonly { readonly stage: StageId; readonly exit: ExitId }[];
}

/** By today's ids: the log learns of a rename only with the next reply. */
export function routeIn(agent: Agent | undefined, run: Run): ChatRoute {
  const changes = agent ? catchUp(run, agent).filter(({ type }) => type === 'file-changed') : [];
  const { state, route } = changes.reduce(step, run);
  const taken = agent ? takenExits(agent, run) : [];
  const exits = taken.map(({ stage, exit }) => ({ stage: stage.id, exit: exit.id }));
  return { current: state, visited: route, exits };
}
