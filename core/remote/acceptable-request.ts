import type { ModelMessage, ModelRequest } from '../runtime/replies/model-port';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';

/** Stands for the caller where the agent speaks first. */
const CALL_CONNECTED = '(The call has connected.)';

/** Stands for the caller where a flow goes on after its own words. */
const CALLER_SILENT = '(The caller has said nothing since.)';

const SCHEMA_MAPS = new Set(['properties', '$defs', 'definitions']);
const SUBSCHEMAS = new Set(['items', 'additionalProperties', 'anyOf', 'oneOf', 'allOf']);

/** The same request, without the shapes that some model providers refuse. */
export function acceptableRequest(request: ModelRequest): ModelRequest {
  const turns = acceptableTurns(request.messages);
  return {
    ...request,
    messages: request.mustCall ? withCallDemanded(turns, request.tools) : turns,
    tools: request.tools.map((tool) => ({ ...tool, parameters: withItems(tool.parameters) })),
  };
}

/** Gemini refuses a system message alone, and a call that follows no user or tool turn. */
function acceptableTurns(messages: readonly ModelMessage[]): ModelMessage[] {
  const turns: ModelMessage[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    if (message.role !== 'assistant') {
      turns.push(message);
    } else if (last?.role === 'assistant') {
      const text = [last.text, message.text].filter(Boolean).join('\n');
      turns[turns.length - 1] = { ...message, text };
    } else if (message.text || message.calls.length > 0) {
      turns.push(message);
    }
  }
  // Several providers would go on with the agent's last words, in place of a new reply.
  if (turns.at(-1)?.role === 'assistant') {
    turns.push({ role: 'user', text: CALLER_SILENT });
  }
  const [first] = turns;
  const needsCaller = !first || (first.role === 'assistant' && first.calls.length > 0);
  return needsCaller ? [{ role: 'user', text: CALL_CONNECTED }, ...turns] : turns;
}

/**
 * llama.cpp lets a model talk before a required call, and a small one answers the last turn whatever
 * the system prompt says. The demand joins that turn, since some endpoints want turns to alternate.
 */
function withCallDemanded(turns: ModelMessage[], [tool]: ModelRequest['tools']): ModelMessage[] {
  const last = turns.at(-1);
  return tool && last?.role === 'user'
    ? turns.with(-1, { ...last, text: `${last.text}\n\n(Do not reply. Call ${tool.name} now.)` })
    : turns;
}

/** OpenAI refuses an array without `items`. An empty schema means the same, and passes. */
function withItems(schema: JsonRecord): JsonRecord {
  const repaired = mapValues(schema, (value, keyword) => {
    if (SCHEMA_MAPS.has(keyword) && isRecord(value)) {
      return mapValues(value, subschemaWithItems);
    }
    return SUBSCHEMAS.has(keyword) ? subschemaWithItems(value) : value;
  });
  const isArray = [schema.type].flat().includes('array');
  return isArray ? { ...repaired, items: repaired.items ?? {} } : repaired;
}

function subschemaWithItems(value: JsonValue): JsonValue {
  if (isList(value)) {
    return value.map(subschemaWithItems);
  }
  return isRecord(value) ? withItems(value) : value;
}

function mapValues(record: JsonRecord, change: (value: JsonValue, key: string) => JsonValue) {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, change(value, key)]),
  );
}
