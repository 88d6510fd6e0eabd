import { FLOW_KEYS, KEYS } from '../dialects/keys';
import type { Agent, Stage } from '../model/agent';
import type { Component } from '../model/stage';
import { sharedToolWithKey, stageAt, transitionName } from '../model/stages';
import type { Tool } from '../model/tool';
import {
  appendAt,
  BLOCKED,
  removeAt,
  replaceString,
  Verbatim,
  type Change,
  type NewValue,
} from './change';
import { fingerprintOf } from './fingerprint';

const AFTER_TOOLS = { states: [], flow: [KEYS.edges, FLOW_KEYS.position] };

/** Without a stage, the tool becomes a general one. Blocked where the model could not call it. */
export function addTool(agent: Agent, stage: Stage | undefined, tool: NewValue): readonly Change[] {
  if (stage) {
    return [
      ...makeRoomForTools(agent, stage),
      ...appendAt(stage.node, KEYS.tools, tool, AFTER_TOOLS[agent.dialect.kind]),
    ];
  }
  return agent.dialect.kind === 'flow'
    ? BLOCKED
    : appendAt(agent.node, KEYS.generalTools, tool, [KEYS.startingState, KEYS.states]);
}

/** Lets the model call a tool of the same file in this stage too: by its id, or else as a copy. */
export function giveTool(agent: Agent, stage: Stage, tool: Tool): readonly Change[] {
  const key = tool.key?.value;
  if (key === undefined || !agent.sharedTools.includes(tool)) {
    return addTool(agent, stage, new Verbatim(tool.node));
  }
  return sharedToolWithKey(agent, stage, key) === tool
    ? [
        ...makeRoomForTools(agent, stage),
        ...appendAt(stage.node, FLOW_KEYS.toolIds, key, AFTER_TOOLS.flow),
      ]
    : BLOCKED;
}

/** A blank tool in the list of a flow, or of its component, for nodes to name by `key`. */
export function addSharedTool(
  agent: Agent,
  component: Component | undefined,
  { key, name, url }: { key: string; name: string; url?: string },
): readonly Change[] {
  const tool = { [FLOW_KEYS.toolId]: key, ...blankTool(agent, name, url) };
  return appendAt((component ?? agent).node, KEYS.tools, tool, [FLOW_KEYS.nodes]);
}

/** In a flow only a subagent has tools. A conversation can become one, unless its words are fixed. */
export function canHaveTools({ dialect }: Agent, { type, speech }: Stage): boolean {
  const mayBeSubagent = type?.value === 'conversation' && speech === 'worded';
  return dialect.kind === 'states' || type?.value === 'subagent' || mayBeSubagent;
}

function makeRoomForTools(agent: Agent, stage: Stage): readonly Change[] {
  if (!canHaveTools(agent, stage)) {
    return BLOCKED;
  }
  return stage.type?.value === 'conversation' ? replaceString(stage.type, 'subagent') : [];
}

/** A tool that calls a URL, with blanks for the author to fill. */
export function blankTool(
  { dialect }: Agent,
  name: string,
  url = 'https://',
): Readonly<Record<string, NewValue>> {
  return {
    [dialect.keys.toolType]: 'custom',
    [KEYS.name]: name,
    [KEYS.description]: '',
    url,
    speak_after_execution: true,
  };
}

export function removeTool(agent: Agent, tool: Tool): readonly Change[] {
  if (agent.generalTools.includes(tool)) {
    return removeAt(agent.node, KEYS.generalTools, tool.node);
  }
  const holder =
    stageAt(agent, tool.node.span.start) ??
    agent.components.find(({ tools }) => tools.includes(tool)) ??
    agent;
  return removeAt(holder.node, KEYS.tools, tool.node);
}

/** Dialgem keeps general functions outside the agent, and would not read them from a new list. */
export function hasGeneralList(agent: Agent): boolean {
  return agent.dialect.fileHoldsGeneralTools || agent.listsGeneralTools;
}

/** Blocked if the other list has a tool of that name. */
export function moveTool(agent: Agent, tool: Tool, to: Stage | undefined): readonly Change[] {
  const tools = to ? to.tools : agent.generalTools;
  const isTaken = tools.some((other) => other.name?.value === tool.name?.value);
  if (isTaken || agent.sharedTools.includes(tool) || (!to && !hasGeneralList(agent))) {
    return BLOCKED;
  }
  return [...removeTool(agent, tool), ...addTool(agent, to, new Verbatim(tool.node))];
}

/** Moves a state's tool to the general list, where it also stands for its copies in other states. */
export function makeToolGeneral(agent: Agent, tool: Tool): readonly Change[] {
  const name = tool.name?.value;
  const fingerprint = fingerprintOf(tool.node);
  const clash = agent.dialect.stateToolsReplaceGeneralTools ? [] : BLOCKED;
  const inOtherPlaces = agent.stages.flatMap((stage) => [
    ...stage.tools
      .filter((other) => other !== tool && other.name?.value === name)
      .flatMap(({ node }) =>
        fingerprintOf(node) === fingerprint ? removeAt(stage.node, KEYS.tools, node) : clash,
      ),
    ...stage.exits
      .filter(({ destination }) => destination && transitionName(destination.value) === name)
      .flatMap(() => clash),
  ]);
  return [...moveTool(agent, tool, undefined), ...inOtherPlaces];
}
