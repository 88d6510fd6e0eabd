import type { StageId } from '../../model/agent';
import { HANG_UP_NAME } from '../../model/node-tool';
import type { JsonRecord } from '../../syntax/json-node';
import { nameOf, titleOf, type NodeNames } from '../log/node-names';
import { isCall, type Entry, type Run, type SettledCall } from '../log/run';
import type { Variables } from '../variables/variables';

/** A conversation as the platform logs it. */
export interface Transcript {
  readonly transcript_with_tool_calls: readonly JsonRecord[];
  readonly collected_dynamic_variables: Variables;
}

const BEGIN = 'begin' as StageId;
const NOWHERE = '' as StageId;

export function transcriptOf(run: Run): Transcript {
  const running = run.pending
    .slice(0, 1)
    .map(({ call, name }) => invocation({ callId: call.id, name, arguments: call.arguments }));
  const { nodes, route, entries, collected } = run;
  const opening = nodes ? [transition(nodes, BEGIN, route[0])] : [];
  const items = entries.flatMap((entry) => itemsOf(entry, nodes));
  return {
    transcript_with_tool_calls: [...opening, ...items, ...running],
    collected_dynamic_variables: { ...collected, ...nodeVariables(run) },
  };
}

function nodeVariables({ nodes, state, previousState = BEGIN }: Run): Variables {
  return nodes && state !== undefined
    ? { previous_node: titleOf(nodes, previousState), current_node: titleOf(nodes, state) }
    : {};
}

function itemsOf(entry: Entry, nodes: NodeNames): JsonRecord[] {
  switch (entry.kind) {
    case 'caller':
      return [{ role: 'user', content: entry.text }];
    case 'agent':
      return [{ role: 'agent', content: entry.text }];
    case 'tool':
      // The platform logs no result for the hang-up of a flow.
      return nodes && entry.name === HANG_UP_NAME
        ? [invocation(entry)]
        : [invocation(entry), result(entry)];
    case 'move': {
      const call = isCall(entry) ? [invocation(entry), result(entry)] : [];
      return [...call, transition(nodes, entry.state, entry.to)];
    }
    case 'notice': {
      const { notice } = entry;
      const isJump = notice.about === 'state-chosen' || notice.about === 'state-missing';
      return isJump ? [transition(nodes, notice.from, notice.to)] : [];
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
function transition(nodes: NodeNames, from = NOWHERE, to = NOWHERE): JsonRecord {
  const [former, next] = [nameOf(nodes, from), nameOf(nodes, to)];
  return {
    role: 'node_transition',
    former_node_id: former.key,
    former_node_name: former.title,
    new_node_id: next.key,
    new_node_name: next.title,
  };
}
