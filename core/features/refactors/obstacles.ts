import { isBlocked } from '../../edits/change';
import { edgeKindsFor } from '../../edits/flows/flow-edges';
import { canHaveTools, hasGeneralList } from '../../edits/tools';
import type { Agent, Exit, Stage } from '../../model/agent';
import type { Tool } from '../../model/tool';
import { passesValues } from './offers';
import { exitDeletion, mentionOf, mentionOfTool, toolMove } from './refactors';

// Why a refactor that someone asked for cannot be made. Each gives nothing if it can.

/** For changes that are blocked, and that nothing below explains. */
export const WOULD_OVERWRITE =
  'Nothing was changed, since that would overwrite a value of the wrong type. Mend the errors in the file first.';

export function whyNoNewExit(agent: Agent, stage: Stage): string | undefined {
  if (agent.dialect.kind === 'states' || edgeKindsFor(stage).length > 0) {
    return undefined;
  }
  const reason = stage.exits.some(({ destination }) => destination)
    ? 'a call would never take it. Delete one of its edges first'
    : 'its type has none';
  return `${mentionOf(agent, stage)} can get no new edge, as ${reason}.`;
}

export function whyNoValues(agent: Agent): string | undefined {
  return passesValues(agent)
    ? undefined
    : 'The edges of a flow pass no values. To set a variable, add a node of type "extract_dynamic_variables".';
}

export function whyNoTools(agent: Agent, stage: Stage): string | undefined {
  return canHaveTools(agent, stage)
    ? undefined
    : `${mentionOf(agent, stage)} cannot call tools. Only a subagent can, or a conversation whose words the model chooses.`;
}

/** Nothing can lead to a stage, or start there, while it has no key. */
export function whyNoKey({ dialect }: Agent, { key }: Stage): string | undefined {
  const need = dialect.kind === 'flow' ? 'node an id' : 'state a name';
  return key?.value ? undefined : `Give this ${need} first.`;
}

export function whyExitStays(agent: Agent, stage: Stage, exit: Exit): string | undefined {
  return exitDeletion(agent, stage, exit).changes.length === 0
    ? `${agent.dialect.label} requires this edge, and it already leads nowhere.`
    : undefined;
}

/** Without a state, the tool is to become a general one. */
export function whyToolStays(agent: Agent, tool: Tool, to: Stage | undefined): string | undefined {
  if (!to && !hasGeneralList(agent)) {
    return `${agent.dialect.label} keeps general tools outside the agent's file.`;
  }
  return isBlocked(toolMove(agent, tool, to).changes)
    ? `${mentionOfTool(tool)} would clash with another tool of that name. Rename one of them first.`
    : undefined;
}
