import type { Dialect } from '../model/dialect';
import type { JsonRecord, JsonValue } from '../syntax/json-node';
import { DIALGEM, DIALGEM_TOOLS } from './dialgem';
import { RETELL, RETELL_TOOLS } from './retell';

export type Holder = 'agent' | 'state' | 'edge' | 'tool';

/** Written by the platform, or for the editor. None of it changes a call. */
const BOOKKEEPING: Readonly<Record<Holder, readonly string[]>> = {
  agent: [
    '$schema',
    'id',
    'llm_id',
    'agent_id',
    'version',
    'is_published',
    'last_modification_timestamp',
    'created_at',
    'updated_at',
  ],
  state: [],
  edge: [],
  tool: ['tool_id'],
};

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
]);

/** Only documented defaults. Where the platform's is not known, a written value is a difference. */
const DEFAULTS: Readonly<Record<Dialect['id'], Partial<Record<Holder, JsonRecord>>>> = {
  retell: {
    agent: {
      model: RETELL.defaultModel ?? null,
      model_temperature: RETELL.defaultTemperature,
      start_speaker: 'agent',
      tool_call_strict_mode: false,
    },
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
  const defaults = DEFAULTS[dialect.id][holder] ?? {};
  // Retell's other tool types have other time limits.
  return dialect === RETELL && holder === 'tool' && settings.type === 'custom'
    ? { ...defaults, timeout_ms: RETELL_TOOLS.defaultTimeoutMs }
    : defaults;
}

/** The settings that differ from what the platform does when they are absent. */
export function withoutDefaults(
  dialect: Dialect,
  holder: Holder,
  settings: JsonRecord,
): JsonRecord {
  const defaults = new Map(Object.entries(defaultsOf(dialect, holder, settings)));
  const saysNothing = (key: string, value: JsonValue): boolean =>
    BOOKKEEPING[holder].includes(key) ||
    defaults.get(key) === value ||
    (COLLECTIONS.has(key) && isEmpty(value));
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => !saysNothing(key, value)),
  );
}

function isEmpty(value: JsonValue): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).length === 0;
}
