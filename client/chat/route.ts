import type { Agent } from '../../core/model/agent';
import { catchUp } from '../../core/runtime/log/file-changes';
import type { Run } from '../../core/runtime/log/run';
import { step } from '../../core/runtime/log/step';

/** Where a call is, and where it has been. */
export interface ChatRoute {
  /** Absent for a single-prompt agent. */
  readonly current?: string;
  /** State names in order, repeats included. */
  readonly visited: readonly string[];
}

/** By today's names: the log learns of a rename only with the next reply. */
export function routeIn(agent: Agent | undefined, run: Run): ChatRoute {
  const changes = agent ? catchUp(run, agent).filter(({ type }) => type === 'file-changed') : [];
  const { state, route } = changes.reduce(step, run);
  return { current: state, visited: route };
}
