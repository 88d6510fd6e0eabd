import type { JsonRecord } from '../../syntax/json-node';
import type { Entry, Run, SettledCall } from '../log/run';
import type { Variables } from '../variables/variables';

/** A conversation as the platform logs it. */
export interface Transcript {
  readonly transcript_with_tool_calls: readonly JsonRecord[];
  readonly collected_dynamic_variables: Variables;
}

export function transcriptOf(run: Run): Transcript {
  const running = run.pending
    .slice(0, 1)
    .map(({ call, name }) => invocation({ callId: call.id, name, arguments: call.arguments }));
  return {
    transcript_with_tool_calls: [...run.entries.flatMap(itemsOf), ...running],
    collected_dynamic_variables: run.collected,
  };
}

function itemsOf(entry: Entry): JsonRecord[] {
  switch (entry.kind) {
    case 'caller':
      return [{ role: 'user', content: entry.text }];
    case 'agent':
      return [{ role: 'agent', content: entry.text }];
    case 'tool':
      return [invocation(entry), result(entry)];
    case 'move':
      return [invocation(entry), result(entry), transition(entry.state, entry.to)];
    case 'notice': {
      const { notice } = entry;
      const isJump = notice.about === 'state-chosen' || notice.about === 'state-missing';
      return isJump ? [transition(notice.from, notice.to)] : [];
    }
    case 'failure':
      return [];
  }
}

function invocation(call: Pick<SettledCall, 'callId' | 'name' | 'arguments'>): JsonRecord {
  return {
    role: 'tool_call_invocation',
    tool_call_id: call.callId,
    name: call.name,
    arguments: call.arguments,
  };
}

function result({ callId, result: { text, successful } }: SettledCall): JsonRecord {
  return { role: 'tool_call_result', tool_call_id: callId, content: text, successful };
}

/** A state has no id but its name. */
function transition(from = '', to = ''): JsonRecord {
  return {
    role: 'node_transition',
    former_node_id: from,
    former_node_name: from,
    new_node_id: to,
    new_node_name: to,
  };
}
