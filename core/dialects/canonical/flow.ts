import type { Agent, Stage } from '../../model/agent';
import type { Component } from '../../model/stage';
import { firstStage } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { isList, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { FIXED_EDGES } from '../flows/read-exits';
import { FLOW_KEYS, KEYS } from '../keys';
import { isWrittenRecord } from '../written-value';
import { canonicalFlowEdge } from './flow-edge';
import { withNames } from './flow-names';
import type {
  CanonicalBody,
  CanonicalComponent,
  CanonicalPart,
  CanonicalStage,
  Settings,
} from './parts';
import { canonicalTool, settingsOf, without, withSpelling, type Source } from './settings';

/** The dashboard's sticky notes. */
const NOTES = 'notes';
const TEXT = 'text';

export function canonicalFlow(source: Source, agent: Agent): CanonicalBody {
  const own = settingsOf(source, 'flow', agent.node, {
    strings: [FLOW_KEYS.globalPrompt, FLOW_KEYS.startNode],
    lists: [FLOW_KEYS.nodes, FLOW_KEYS.components, KEYS.tools],
  });
  // The order of nodes counts only where it decides the start.
  const first = agent.start ? undefined : firstStage(agent);
  const inComponents = new Set(agent.components.flatMap(({ tools }) => tools));
  return {
    ...own,
    settings: { ...(first && { '(first node)': first.id }), ...withoutNotePositions(own.settings) },
    start: agent.start?.value,
    tools: agent.sharedTools
      .filter((tool) => !inComponents.has(tool))
      .map((tool) => sharedTool(source, tool)),
    stages: agent.stages.map((stage) => canonicalNode(source, agent, stage)),
    components: agent.components.map((component) => canonicalComponent(source, agent, component)),
  };
}

function canonicalComponent(
  source: Source,
  agent: Agent,
  component: Component,
): CanonicalComponent {
  const own = settingsOf(source, 'component', component.node, {
    strings: [KEYS.name, FLOW_KEYS.componentId],
    lists: [FLOW_KEYS.nodes, KEYS.tools],
  });
  return {
    ...withNames({ ...own, settings: withoutNotePositions(own.settings) }, agent, component),
    component: component.id,
    id: component.key?.value,
    name: component.label?.value ?? '',
    tools: component.tools.map((tool) => sharedTool(source, tool)),
  };
}

function sharedTool(source: Source, tool: Tool): CanonicalPart {
  const own = settingsOf(source, 'sharedTool', tool.node, {
    strings: [KEYS.name, FLOW_KEYS.toolId],
  });
  return { ...own, id: tool.key?.value, name: tool.name?.value ?? '' };
}

function canonicalNode(source: Source, agent: Agent, stage: Stage): CanonicalStage {
  const own = settingsOf(source, 'node', stage.node, {
    strings: [FLOW_KEYS.id, KEYS.name],
    lists: [KEYS.edges, KEYS.tools],
  });
  const rest = withoutPrompt({ ...own, settings: withoutEdges(own.settings) });
  return {
    ...withNames(rest, agent, stage.component),
    id: stage.id,
    naming: { written: stage.label?.value, title: stage.title },
    component: stage.component?.id,
    prompt: stage.prompt?.value ?? '',
    edges: stage.exits.map((exit) => canonicalFlowEdge(source, exit)),
    tools: stage.tools.map((tool) => canonicalTool(source, tool)),
  };
}

function withoutPrompt(own: Settings): Settings {
  const instruction = own.settings[FLOW_KEYS.instruction];
  if (!isWrittenRecord(instruction) || typeof instruction[TEXT] !== 'string') {
    return own;
  }
  const value = instruction[TEXT];
  const settings = { ...own.settings, [FLOW_KEYS.instruction]: without(instruction, TEXT) };
  return withSpelling({ ...own, settings }, `${FLOW_KEYS.instruction}.${TEXT}`, {
    value,
    isRedundant: value === '',
  });
}

/** Those outside the node's list of edges. What stands in an edge's place and is none stays. */
function withoutEdges(settings: JsonRecord): JsonRecord {
  const fixed = FIXED_EDGES.map(({ key }) => key).filter((key) => isWrittenRecord(settings[key]));
  const rest = without(settings, ...fixed);
  const global = rest[FLOW_KEYS.global];
  const waysBack = isWrittenRecord(global) ? global[FLOW_KEYS.goBack] : undefined;
  if (!isWrittenRecord(global) || !isList(waysBack) || !waysBack.some(isWrittenRecord)) {
    return rest;
  }
  const strays = waysBack.filter((each) => !isWrittenRecord(each));
  const kept = strays.length > 0 ? { [FLOW_KEYS.goBack]: strays } : undefined;
  return { ...rest, [FLOW_KEYS.global]: { ...without(global, FLOW_KEYS.goBack), ...kept } };
}

function withoutNotePositions(settings: JsonRecord): JsonRecord {
  const notes = settings[NOTES];
  const unplaced = (note: JsonValue): JsonValue =>
    isWrittenRecord(note) ? without(note, FLOW_KEYS.position) : note;
  return isList(notes) ? { ...settings, [NOTES]: notes.map(unplaced) } : settings;
}
