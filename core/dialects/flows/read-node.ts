import {
  idWithin,
  type GlobalEntry,
  type Reference,
  type Sample,
  type Stage,
  type StageHead,
  type Work,
} from '../../model/stage';
import {
  booleanAt,
  isAbsentOrNull,
  numberAt,
  objectAt,
  objectsAt,
  stringAt,
  stringsAt,
  valueAt,
  type JsonObject,
} from '../../syntax/json-node';
import { FLOW_KEYS, KEYS } from '../keys';
import type { StageParts } from '../lazy-stage';
import { readTool } from '../read-tool';
import { RETELL_TOOLS } from '../retell';
import { readExits } from './read-exits';

/** Source: retell-sdk 5.66.1. */
export const NODE_TYPES = [
  'conversation',
  'subagent',
  'function',
  'branch',
  'extract_dynamic_variables',
  'code',
  'mcp',
  'sms',
  'press_digit',
  'transfer_call',
  'agent_swap',
  'component',
  'end',
  'bridge_transfer',
  'cancel_transfer',
] as const;

export type NodeType = (typeof NODE_TYPES)[number];

export function readNode({ node, component, title }: StageHead): StageParts {
  const type = stringAt(node, FLOW_KEYS.type);
  const knownType = NODE_TYPES.find((each) => each === type?.value);
  const work = readWork(node, knownType, title);
  const instruction = objectAt(node, FLOW_KEYS.instruction);
  return {
    key: stringAt(node, FLOW_KEYS.id),
    label: stringAt(node, KEYS.name),
    type,
    work,
    prompt: stringAt(instruction, 'text'),
    speech: speaksIn(node, knownType, work) ? speechOf(instruction) : 'none',
    tools: objectsAt(node, KEYS.tools).map((tool) => readTool(tool, RETELL_TOOLS)),
    toolReferences: readToolReferences(node, knownType),
    exits: readExits(node, component),
    global: readGlobal(objectAt(node, FLOW_KEYS.global)),
    examples: objectsAt(node, FLOW_KEYS.examples).map((example) => {
      const destination = stringAt(example, FLOW_KEYS.destination);
      const to = destination?.value ? idWithin(component, destination.value) : undefined;
      return { ...readSample(example), destination, to };
    }),
    dialogues: objectsAt(node, 'finetune_conversation_examples').map(readSample),
    model: readOwnModel(node),
    position: readPosition(objectAt(node, FLOW_KEYS.position)),
  };
}

function readWork(node: JsonObject, type: NodeType | undefined, title: string): Work {
  const waits = booleanAt(node, 'wait_for_result') ?? true;
  const runItself = (toolName: string): Work => ({
    kind: 'run',
    // Its name is the stage's, and no name that the model could call.
    tool: { ...readTool(node, RETELL_TOOLS), key: undefined, name: undefined },
    toolName,
    waits,
  });
  switch (type) {
    case 'conversation':
    case 'subagent':
    case 'press_digit':
      return { kind: 'talk' };
    case 'function':
      return { kind: 'run', tool: undefined, toolName: undefined, waits };
    case 'code':
      return runItself(title);
    case 'mcp':
      return runItself(stringAt(node, 'mcp_tool_name')?.value ?? title);
    case 'sms':
      return runItself('send_sms');
    case 'extract_dynamic_variables':
    case 'transfer_call':
    case 'agent_swap':
    case 'bridge_transfer':
    case 'cancel_transfer':
      return runItself(type);
    case 'component':
      return { kind: 'enter', component: readReference(node, 'component_id', 'component_type') };
    case 'branch':
    case 'end':
      return { kind: type };
    case undefined:
      return { kind: 'unknown' };
  }
}

/** An SMS node's instruction is the message, and is not spoken. */
function speaksIn(node: JsonObject, type: NodeType | undefined, { kind }: Work): boolean {
  return kind === 'talk' || (type !== 'sms' && booleanAt(node, FLOW_KEYS.speaks) === true);
}

/** How a silent node would speak if it were told to. Nothing if its author has decided either way. */
export function undecidedSpeechOf({ node, speech }: Stage): Stage['speech'] | undefined {
  const isUndecided = speech === 'none' && isAbsentOrNull(valueAt(node, FLOW_KEYS.speaks));
  return isUndecided ? speechOf(objectAt(node, FLOW_KEYS.instruction)) : undefined;
}

function speechOf(instruction: JsonObject | undefined): Stage['speech'] {
  return stringAt(instruction, FLOW_KEYS.type)?.value === 'static_text' ? 'fixed' : 'worded';
}

function readToolReferences(node: JsonObject, type: NodeType | undefined): Reference[] {
  if (type === 'function') {
    const reference = readReference(node, FLOW_KEYS.toolId, 'tool_type');
    return reference ? [reference] : [];
  }
  return stringsAt(node, FLOW_KEYS.toolIds).map((key) => ({ key, isExternal: false }));
}

function readReference(node: JsonObject, idKey: string, typeKey: string): Reference | undefined {
  const key = stringAt(node, idKey);
  return key && { key, isExternal: stringAt(node, typeKey)?.value === 'shared' };
}

function readGlobal(node: JsonObject | undefined): GlobalEntry | undefined {
  if (!node?.properties.length) {
    return undefined;
  }
  const examplesAt = (key: string, jumps: boolean) =>
    objectsAt(node, key).map((example) => ({ ...readSample(example), jumps }));
  return {
    node,
    condition: stringAt(node, 'condition'),
    coolDown: numberAt(node, 'cool_down'),
    examples: [
      ...examplesAt('positive_finetune_examples', true),
      ...examplesAt('negative_finetune_examples', false),
    ],
  };
}

function readSample(node: JsonObject): Sample {
  const lines = objectsAt(node, 'transcript').map((line) => ({
    role: stringAt(line, 'role')?.value ?? '',
    text: ['name', 'arguments', 'content']
      .flatMap((key) => stringAt(line, key)?.value ?? [])
      .join(' '),
  }));
  return { node, lines };
}

function readOwnModel(node: JsonObject): string | undefined {
  const choice =
    objectAt(objectAt(node, 'model_config'), 'primary') ?? objectAt(node, 'model_choice');
  return stringAt(choice, 'model')?.value;
}

function readPosition(node: JsonObject | undefined): Stage['position'] {
  const [x, y] = [numberAt(node, 'x'), numberAt(node, 'y')];
  return x === undefined || y === undefined ? undefined : { x, y };
}
