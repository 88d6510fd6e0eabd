import type { Run } from '../log/run';
import type { ModelCall } from './model-port';

export function callIdsIn({ messages }: Run): Set<string> {
  return new Set(
    messages.flatMap((message) =>
      message.role === 'assistant' ? message.calls.map((call) => call.id) : [],
    ),
  );
}

/**
 * Some endpoints give no ids, and some give the same one each time. Ours repeat in a replay.
 * The call's id becomes taken.
 */
export function withUniqueId(call: ModelCall, taken: Set<string>): ModelCall {
  let id = call.id;
  for (let number = taken.size + 1; id === '' || taken.has(id); number++) {
    id = `call_${String(number).padStart(4, '0')}`;
  }
  taken.add(id);
  return { ...call, id };
}
