import { parseRecord } from '../runtime/tools/json-text';
import type { ModelCall, ModelMessage, ModelRequest } from '../runtime/replies/model-port';
import type { JsonRecord } from '../syntax/json-node';
import { acceptableRequest } from './acceptable-request';
import { MAX_DESCRIPTION_LENGTH, type Concession } from './concessions';

/** Google's documented stand-in for a call that Gemini did not make itself. */
const NO_SIGNATURE = { google: { thought_signature: 'skip_thought_signature_validator' } };

/** The Chat Completions body for a request. */
export function chatBody(
  original: ModelRequest,
  model: string,
  concessions: ReadonlySet<Concession>,
): JsonRecord {
  const { system, messages, tools, temperature, mustCall } = acceptableRequest(original);
  const descriptionEnd = concessions.has('short-descriptions') ? MAX_DESCRIPTION_LENGTH : undefined;
  const functions = tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description: description.slice(0, descriptionEnd), parameters },
  }));
  const stream = !concessions.has('no-streaming');
  return {
    model,
    messages: [
      { role: 'system', content: system },
      ...messages.map((message) => chatMessage(message, concessions)),
    ],
    // An empty list is refused.
    ...(functions.length > 0 && { tools: functions }),
    ...(mustCall && !concessions.has('no-tool-choice') && { tool_choice: 'required' }),
    ...(temperature !== undefined && !concessions.has('no-temperature') && { temperature }),
    ...(concessions.has('no-reasoning') && { reasoning_effort: 'none' }),
    stream,
    ...(stream && !concessions.has('no-usage') && { stream_options: { include_usage: true } }),
  };
}

function chatMessage(message: ModelMessage, concessions: ReadonlySet<Concession>): JsonRecord {
  if (message.role === 'tool') {
    return { role: 'tool', tool_call_id: message.callId, content: message.text };
  }
  if (message.role === 'user' || message.calls.length === 0) {
    return { role: message.role, content: message.text };
  }
  const reasoning = message.calls.map((call) => call.extra?.reasoning_details).find(Boolean);
  return {
    role: 'assistant',
    content: message.text || null,
    tool_calls: message.calls.map((call) => chatCall(call, concessions)),
    ...(reasoning && !concessions.has('no-reasoning-details') && { reasoning_details: reasoning }),
  };
}

function chatCall(call: ModelCall, concessions: ReadonlySet<Concession>): JsonRecord {
  const extra = Object.entries(call.extra ?? {}).filter(([field]) => field !== 'reasoning_details');
  return {
    ...(concessions.has('stand-in-signatures') && { extra_content: NO_SIGNATURE }),
    ...Object.fromEntries(extra),
    id: call.id,
    type: 'function',
    // A broken call has had its error already, and servers that parse the history choke on it.
    function: { name: call.name, arguments: parseRecord(call.arguments) ? call.arguments : '{}' },
  };
}
