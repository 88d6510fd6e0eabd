import type { Dialect } from '../model/dialect';
import { isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';
import { DIALGEM, DIALGEM_TOOLS } from './dialgem';
import { FLOW_KEYS } from './keys';
import { RETELL, RETELL_TOOLS } from './retell';
import { isWrittenRecord } from './written-value';

export type Holder = 'wrapper' | 'agent' | 'state' | 'edge' | 'tool' | FlowHolder;

type FlowHolder = 'flow' | 'component' | 'node' | 'flowEdge' | 'sharedTool';

/** Where the dashboard draws the mark at which a flow or a component begins. */
const START_POSITION = 'begin_tag_display_position';

/** Written by the platform, or for the editor. None of it changes a call. */
export const AGENT_BOOKKEEPING = [
  '$schema',
  'id',
  'llm_id',
  'agent_id',
  'conversation_flow_id',
  'version',
  'base_version',
  'version_title',
  'version_description',
  'is_published',
  'assigned_tags',
  'last_modification_timestamp',
  'created_at',
  'updated_at',
  'call_count',
];

const BOOKKEEPING: Readonly<Record<Holder, readonly string[]>> = {
  wrapper: AGENT_BOOKKEEPING,
  agent: AGENT_BOOKKEEPING,
  state: [],
  edge: [],
  tool: [FLOW_KEYS.toolId],
  flow: [...AGENT_BOOKKEEPING, START_POSITION],
  component: [START_POSITION],
  node: [FLOW_KEYS.position],
  flowEdge: [],
  sharedTool: [],
};

/** The only bookkeeping that is an object. */
const POSITIONS = [START_POSITION, FLOW_KEYS.position];

/** Objects of the platform's that stand beside an agent's body. In any other, an `id` is the user's. */
const PLATFORM_OBJECTS = ['response_engine', 'agent', 'agent_config'];

/** Where it is set, it takes the place of the older keys for the model and its temperature. */
const MODEL_CONFIG = 'model_config';

/** Where an empty list or map says the same as none. */
const COLLECTIONS = new Set([
  'default_dynamic_variables',
  'knowledge_base_ids',
  'mcps',
  'parameters',
  'headers',
  'query_params',
  'response_variables',
  'config',
  FLOW_KEYS.toolIds,
  FLOW_KEYS.examples,
  'finetune_conversation_examples',
]);

/** Only documented defaults. Where the platform's is not known, a written value is a difference. */
const DEFAULTS: Readonly<Record<Dialect['id'], Partial<Record<Holder, JsonRecord>>>> = {
  retell: {
    agent: {
      start_speaker: 'agent',
      tool_call_strict_mode: false,
    },
    flow: { [FLOW_KEYS.flexMode]: false },
    component: { [FLOW_KEYS.flexMode]: false },
    tool: {
      method: 'POST',
      max_retry: 0,
      args_at_root: false,
      execution_message_type: 'prompt',
    },
  },
  dialgem: {
    agent: { temperature: DIALGEM.defaultTemperature, max_tokens: 150 },
    edge: { description: '' },
    tool: {
      kind: DIALGEM_TOOLS.defaultType ?? null,
      method: 'POST',
      timeout_ms: DIALGEM_TOOLS.defaultTimeoutMs,
      speak_after_execution: true,
    },
  },
};

/** What the platform takes for the keys that a holder with these settings may leave out. */
export function defaultsOf(dialect: Dialect, holder: Holder, settings: JsonRecord): JsonRecord {
  if (holder === 'sharedTool') {
    return defaultsOf(dialect, 'tool', settings);
  }
  const defaults = DEFAULTS[dialect.id][holder] ?? {};
  if (dialect === RETELL && holder === 'agent' && !isRecord(settings[MODEL_CONFIG])) {
    return {
      ...defaults,
      model: RETELL.defaultModel ?? null,
      model_temperature: RETELL.defaultTemperature,
    };
  }
  // Retell's other tool types have other time limits.
  return dialect.id === RETELL.id && holder === 'tool' && settings.type === 'custom'
    ? { ...defaults, timeout_ms: RETELL_TOOLS.defaultTimeoutMs }
    : defaults;
}

/** Whether the platform does with this setting what it does without it. */
export function saysNothing(key: string, value: JsonValue, defaults: JsonRecord): boolean {
  return value === null || defaults[key] === value || (COLLECTIONS.has(key) && isEmpty(value));
}

export function withoutBookkeeping(holder: Holder, settings: JsonRecord): JsonRecord {
  const entries = Object.entries(settings).flatMap(([key, value]): [string, JsonValue][] => {
    if (!isWrittenRecord(value)) {
      return BOOKKEEPING[holder].includes(key) ? [] : [[key, value]];
    }
    if (POSITIONS.includes(key) && BOOKKEEPING[holder].includes(key)) {
      return [];
    }
    return [[key, PLATFORM_OBJECTS.includes(key) ? withoutBookkeeping(holder, value) : value]];
  });
  return Object.fromEntries(entries);
}

function isEmpty(value: JsonValue): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).length === 0;
}
