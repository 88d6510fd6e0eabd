import { hasUnreadExit } from '../../dialects/unread-exits';
import type { Agent, Stage } from '../../model/agent';
import { destinationOf } from '../../model/stages';

/** Whether some way out of the state is miswritten, so that nobody can say where it leads. */
export function hasUnclearExit(agent: Agent, stage: Stage): boolean {
  return (
    hasUnreadExit(agent, stage) ||
    stage.exits.some((exit) => exit.destination && !destinationOf(agent, exit))
  );
}
