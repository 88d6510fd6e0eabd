import { isLosslessNumber } from 'lossless-json';
import type { Agent } from '../model/agent';
import { writeJson } from '../syntax/exact-json';
import {
  isList,
  isRecord,
  nodesAround,
  propertyOf,
  stringAt,
  type JsonRecord,
  type JsonValue,
} from '../syntax/json-node';
import { counted } from '../syntax/wording';
import { without } from './canonical/settings';
import { DIALGEM } from './dialgem';
import { KEYS } from './keys';
import { DIALGEM_FLOW_KEY, EXPORTED_FLOW_KEY, EXPORTED_STATES_KEY } from './wrappers';

export type AgentKind = 'multi-prompt' | 'single-prompt' | 'flow' | 'custom-llm' | 'unknown';

const PLATFORM_SECRETS = ['webhook_signing_secret', 'has_webhook_signing_secret'];

/** These change although the agent does not. */
const VOLATILE = [
  'last_modification_timestamp',
  'user_modified_timestamp',
  'assigned_tags',
  'created_at',
  'updated_at',
  'call_count',
];

/** Of a Dialgem function, which is a resource of its own there and a mere tool in the file. */
const FUNCTION_BOOKKEEPING = ['id', 'agent_id', 'sort_order', ...VOLATILE];

/** What a thing is comes first, and its large parts last. Other keys go by the alphabet. */
const FIRST_KEYS = [
  ...['agent_id', 'agent_name', 'id', 'name', 'agent_type', 'type', 'kind'],
  ...['destination_state_name', 'destination_node_id', 'description'],
  ...['general_prompt', 'global_prompt', 'system_prompt', 'state_prompt', 'instruction'],
];
const LAST_KEYS = [
  ...['general_tools', 'tools', 'edges', 'states', 'nodes', 'components'],
  ...[EXPORTED_STATES_KEY, EXPORTED_FLOW_KEY, DIALGEM_FLOW_KEY],
];

/** A model is shown a schema's properties in the author's order, and fills them in that order. */
const SCHEMA_PROPERTIES = 'properties';

export function kindOfRetellEngine(type: string, engine: JsonRecord | undefined): AgentKind {
  if (type === 'retell-llm') {
    const states = engine?.[KEYS.states];
    return isList(states) && states.length > 0 ? 'multi-prompt' : 'single-prompt';
  }
  if (type === 'conversation-flow') {
    return 'flow';
  }
  return type === 'custom-llm' ? type : 'unknown';
}

export function kindOfDialgemAgent({ [KEYS.agentType]: type }: JsonRecord): AgentKind {
  if (type === DIALGEM.multiPromptType) {
    return 'multi-prompt';
  }
  if (type === 'llm') {
    return 'single-prompt';
  }
  return type === 'flow' ? type : 'unknown';
}

export function retellExport(
  agent: JsonRecord,
  engineType: string,
  engine: JsonRecord | undefined,
): JsonRecord {
  const key = engineType === 'conversation-flow' ? EXPORTED_FLOW_KEY : EXPORTED_STATES_KEY;
  return { ...without(agent, ...VOLATILE), ...(engine && { [key]: without(engine, ...VOLATILE) }) };
}

export function dialgemExport(agent: JsonRecord, functions: readonly JsonRecord[]): JsonRecord {
  const place = ({ sort_order: order }: JsonRecord) => (typeof order === 'number' ? order : 0);
  const tools = functions
    .toSorted((first, second) => place(first) - place(second))
    .map((each) => without(each, ...FUNCTION_BOOKKEEPING));
  return { ...without(agent, ...VOLATILE), [KEYS.generalTools]: tools };
}

/** The same text for the same agent, in whatever order its settings came. */
export function exportText(exported: JsonRecord): string {
  return textOf(without(exported, ...PLATFORM_SECRETS));
}

/** The export as far as a file of this shape can be compared with it, and notes on the rest. */
export function exportTextBeside(
  agent: Agent,
  exported: JsonRecord,
): { readonly text: string; readonly notes: readonly string[] } {
  // Dialgem keeps general functions apart from the agent, so few of its files list them.
  const lacks = (key: string) => !holdersOf(agent).some((holder) => propertyOf(holder, key));
  const leftOut = [...PLATFORM_SECRETS, KEYS.generalTools].filter(lacks);
  const tools = exported[KEYS.generalTools];
  const count = lacks(KEYS.generalTools) && isList(tools) ? tools.length : 0;
  const note = `The file has no "${KEYS.generalTools}", so the platform's ${counted(count, 'general function')} could not be compared.`;
  return { text: textOf(without(exported, ...leftOut)), notes: count > 0 ? [note] : [] };
}

/** What the dashboard calls the agent. */
export function agentNameOf(agent: Agent): string | undefined {
  const key = agent.dialect.id === DIALGEM.id ? KEYS.name : 'agent_name';
  return holdersOf(agent)
    .map((holder) => stringAt(holder, key)?.value)
    .find(Boolean);
}

function holdersOf({ root, node }: Agent) {
  return nodesAround(root, node.span.start);
}

function textOf(exported: JsonRecord): string {
  return `${writeJson(inOrder(exported), 2)}\n`;
}

function inOrder(value: JsonValue, hasOwnOrder = false): JsonValue {
  if (isList(value)) {
    return value.map((each) => inOrder(each));
  }
  if (!isRecord(value) || isLosslessNumber(value)) {
    return value;
  }
  const entries = Object.entries(value);
  if (hasOwnOrder) {
    return Object.fromEntries(entries.map(([name, schema]) => [name, inOrder(schema)]));
  }
  entries.sort(([first], [second]) => rankOf(first) - rankOf(second) || (first < second ? -1 : 1));
  return Object.fromEntries(
    entries.map(([key, each]) => [key, inOrder(each, key === SCHEMA_PROPERTIES)]),
  );
}

function rankOf(key: string): number {
  const first = FIRST_KEYS.indexOf(key);
  return first >= 0 ? first - FIRST_KEYS.length : LAST_KEYS.indexOf(key) + 1;
}
