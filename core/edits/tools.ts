import { KEYS } from '../dialects/keys';
import type { Agent, Stage } from '../model/agent';
import { stageAt, transitionName } from '../model/stages';
import type { Tool } from '../model/tool';
import { appendAt, BLOCKED, removeAt, Verbatim, type Change, type NewValue } from './change';
import { fingerprintOf } from './fingerprint';

/** Without a state, the tool becomes a general one. */
export function addTool(agent: Agent, stage: Stage | undefined, tool: NewValue): readonly Change[] {
  return stage
    ? appendAt(stage.node, KEYS.tools, tool)
    : appendAt(agent.node, KEYS.generalTools, tool, [KEYS.startingState, KEYS.states]);
}

/** A tool that calls a URL, with blanks for the author to fill. */
export function blankTool({ dialect }: Agent, name: string): NewValue {
  return {
    [dialect.keys.toolType]: 'custom',
    [KEYS.name]: name,
    [KEYS.description]: '',
    url: 'https://',
    speak_after_execution: true,
  };
}

export function removeTool(agent: Agent, tool: Tool): readonly Change[] {
  const stage = stageAt(agent, tool.node.span.start);
  return stage
    ? removeAt(stage.node, KEYS.tools, tool.node)
    : removeAt(agent.node, KEYS.generalTools, tool.node);
}

/** Dialgem keeps general functions outside the agent, and would not read them from a new list. */
export function hasGeneralList(agent: Agent): boolean {
  return agent.dialect.fileHoldsGeneralTools || agent.listsGeneralTools;
}

/** Blocked if the other list has a tool of that name. */
export function moveTool(agent: Agent, tool: Tool, to: Stage | undefined): readonly Change[] {
  const tools = to ? to.tools : agent.generalTools;
  const isTaken = tools.some((other) => other.name?.value === tool.name?.value);
  if (isTaken || (!to && !hasGeneralList(agent))) {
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
