import type { Stage } from '../../model/stage';
import { objectsAt, stringAt, type JsonObject } from '../../syntax/json-node';
import type { JsonString } from '../../syntax/json-string';
import { FLOW_KEYS, KEYS } from '../keys';

/** What a node's finetune examples say, and which tools they call. */
export interface Transcripts {
  readonly lines: readonly JsonString[];
  readonly toolNames: readonly JsonString[];
}

export function transcriptsIn({ node, global }: Stage): Transcripts {
  const examples = [
    ...objectsAt(node, FLOW_KEYS.examples),
    ...objectsAt(node, 'finetune_conversation_examples'),
    ...objectsAt(global?.node, 'positive_finetune_examples'),
    ...objectsAt(global?.node, 'negative_finetune_examples'),
  ];
  const turns = examples.flatMap((example) => objectsAt(example, 'transcript'));
  return {
    lines: turns.flatMap((turn) => stringAt(turn, 'content') ?? []),
    toolNames: turns.filter(isToolCall).flatMap((turn) => stringAt(turn, KEYS.name) ?? []),
  };
}

function isToolCall(turn: JsonObject): boolean {
  return stringAt(turn, 'role')?.value === 'tool_call_invocation';
}
