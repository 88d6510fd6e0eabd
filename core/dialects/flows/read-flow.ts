import type { Agent } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import { idWithin, type Component, type Stage, type StageHead } from '../../model/stage';
import type { Tool } from '../../model/tool';
import {
  booleanAt,
  objectAt,
  objectsAt,
  propertyOf,
  stringAt,
  valueAt,
  type JsonObject,
} from '../../syntax/json-node';
import { originOf } from '../../syntax/moved';
import { DIALGEM_FLOW } from '../dialgem';
import { FLOW_KEYS, KEYS } from '../keys';
import { LazyStage } from '../lazy-stage';
import { LazyTool } from '../lazy-tool';
import { readModel } from '../read-model';
import { readSettings } from '../read-settings';
import { readTemplates } from '../read-tool';
import { RETELL_FLOW, RETELL_TOOLS } from '../retell';
import { dialgemAgentAround, type Body, type Reading } from '../wrappers';
import { readNode } from './read-node';

/** Reads a conversation flow. Reading never fails and never repairs. */
export function readFlow({ node, wrappers }: Body): Reading {
  const dialgemAgent = dialgemAgentAround(node, wrappers);
  const dialect = dialgemAgent ? DIALGEM_FLOW : RETELL_FLOW;
  const components = objectsAt(node, FLOW_KEYS.components).map(readComponent);
  const stages = [undefined, ...components].flatMap((each) => stagesOf(each?.node ?? node, each));
  const start = stringAt(node, FLOW_KEYS.startNode);
  const settings = readSettings(node, wrappers, RETELL_TOOLS);
  const servers = components.flatMap((each) => objectsAt(each.node, 'mcps'));
  return {
    node,
    dialect,
    agentType: undefined,
    generalPrompt: stringAt(node, FLOW_KEYS.globalPrompt),
    generalTools: [],
    listsGeneralTools: true,
    sharedTools: [...toolsOf(node), ...components.flatMap(({ tools }) => tools)],
    stages,
    stagesNode: valueAt(node, FLOW_KEYS.nodes),
    start,
    startNode: valueAt(node, FLOW_KEYS.startNode),
    components,
    isFlex: booleanAt(node, FLOW_KEYS.flexMode) ?? false,
    opening: readOpening(node, start ? stages.find(({ id }) => id === start.value) : stages[0]),
    ...readFlowModel(node, dialgemAgent, dialect),
    ...settings,
    otherTemplates: [...settings.otherTemplates, ...servers.flatMap(readTemplates)],
  };
}

/** Whether the file lacks the tools and all that a new flow needs, and so only updates a stored one. */
export function isPartialUpdate({ node }: Agent): boolean {
  const keys = [KEYS.tools, FLOW_KEYS.startNode, 'start_speaker', 'model_choice', 'model_config'];
  return keys.every((key) => !propertyOf(node, key));
}

function readComponent(node: JsonObject, index: number): Component {
  const key = stringAt(node, FLOW_KEYS.componentId);
  const label = stringAt(node, KEYS.name);
  return {
    node,
    id: [key, label].find((each) => each?.value)?.value ?? String(index),
    key,
    label,
    start: stringAt(node, FLOW_KEYS.startNode),
    tools: toolsOf(node),
    isFlex: booleanAt(node, FLOW_KEYS.flexMode) ?? false,
  };
}

function toolsOf(holder: JsonObject): Tool[] {
  return objectsAt(holder, KEYS.tools).map((tool) => new LazyTool(tool, RETELL_TOOLS));
}

function stagesOf(holder: JsonObject, component: Component | undefined): Stage[] {
  return objectsAt(holder, FLOW_KEYS.nodes).map(
    (node) => new LazyStage(headOf(node, component), readNode),
  );
}

function headOf(node: JsonObject, component: Component | undefined): StageHead {
  const content = originOf(node);
  const key = stringAt(content, FLOW_KEYS.id)?.value ?? '';
  const name = stringAt(content, KEYS.name)?.value ?? '';
  return {
    node,
    id: idWithin(key === '' ? undefined : component, key),
    title: name.trim() === '' ? key : name,
    component,
  };
}

/** A flow has no opening message, since its start node opens. That node may say who speaks first. */
function readOpening(flow: JsonObject, start: Stage | undefined): Agent['opening'] {
  const speaker = stringAt(start?.node, 'start_speaker') ?? stringAt(flow, 'start_speaker');
  return { firstSpeaker: speaker?.value === 'user' ? 'caller' : 'agent', message: undefined };
}

function readFlowModel(flow: JsonObject, dialgemAgent: JsonObject | undefined, dialect: Dialect) {
  const { model, temperature } = readModel(dialgemAgent ?? flow, dialect);
  const choice = stringAt(objectAt(flow, 'model_choice'), 'model')?.value;
  return { model: model ?? choice, temperature };
}
