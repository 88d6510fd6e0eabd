import { cachedPer } from '../syntax/cached';
import type { Agent, Stage } from './agent';
import { allTools, toolRunBy } from './stages';
import type { Tool } from './tool';

/** The platform logs an end node as a call of this tool. */
export const HANG_UP_NAME = 'end_call';

/** What a node runs on arrival. */
export interface NodeTool {
  /** What transcripts and mocks call it. */
  readonly name: string;
  /** What else a mock may call it, the node's id first, since two transfer nodes have the same `name`. */
  readonly aliases: readonly string[];
  /** Absent if the node names a tool that the file should have, and lacks. */
  readonly tool: Tool | undefined;
  /** Whether the node has an edge for a failure. */
  readonly canFail: boolean;
}

export function toolOfNode(agent: Agent, stage: Stage): NodeTool | undefined {
  const { id, title, type, work, toolReferences, exits } = stage;
  const [reference] = toolReferences;
  const tool = toolRunBy(agent, stage) ?? (reference?.isExternal ? standIn(stage) : undefined);
  const name = work.kind === 'run' && (work.toolName ?? tool?.name?.value ?? reference?.key.value);
  if (!name) {
    return undefined;
  }
  return {
    name,
    aliases: tool && !tool.name ? [id, title, type?.value ?? name] : [],
    tool: tool && asRunByNode(tool),
    canFail: exits.some(({ when }) => when.kind === 'failure'),
  };
}

/** Every name under which a mock can match. */
export function mockableNames(agent: Agent): Set<string> {
  const ofNodes = agent.stages.flatMap((stage) => toolOfNode(agent, stage) ?? []);
  return new Set([
    ...allTools(agent).flatMap(({ name }) => name?.value ?? []),
    ...ofNodes.flatMap(({ name, aliases }) => [name, ...aliases]),
  ]);
}

/** The node says what is said meanwhile, and the call goes on after any result. */
const asRunByNode = cachedPer((tool: Tool): Tool => {
  // A spread would miss the parts that are read on demand.
  const { node, key, name, type, effect, description, parameters, responseVariables } = tool;
  const parts = { node, key, name, type, effect, description, parameters, responseVariables };
  return { ...parts, templates: tool.templates, waitingLine: undefined, speaksAfter: true };
});

/** For a shared tool, which the platform keeps outside the file. */
function standIn({ node }: Stage): Tool {
  return {
    node,
    key: undefined,
    name: undefined,
    type: 'a shared tool',
    effect: { kind: 'platform' },
    description: undefined,
    parameters: undefined,
    responseVariables: [],
    waitingLine: undefined,
    speaksAfter: true,
    templates: [],
  };
}
