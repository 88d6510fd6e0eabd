import {
  isAbsentOrNull,
  objectAt,
  objectsAt,
  propertyOf,
  stringAt,
  valueAt,
  type JsonNode,
  type JsonObject,
} from '../syntax/json-node';
import type { Span } from '../syntax/span';
import { DIALGEM } from './dialgem';
import { KEYS } from './keys';
import { RETELL } from './retell';

export type Body =
  | { readonly kind: 'agent'; readonly node: JsonObject }
  /** `span` is the key or value that gives the flow away. */
  | { readonly kind: 'flow'; readonly span: Span };

/** The dashboard's export, and the wrappers that people make themselves. */
const WRAPPER_KEYS = ['retellLlmData', 'llm', 'agent_config', 'response_engine'];

/** Enough to go by in a file whose name already says that it is an agent. */
const AGENT_KEYS = [KEYS.states, KEYS.agentType, KEYS.generalTools, DIALGEM.keys.generalPrompt];

/** Finds the agent or the flow in a file. A file that is `declared` an agent needs no proof. */
export function findBody(root: JsonNode | undefined, declared: boolean): Body | undefined {
  const candidates = unwrap(root);
  for (const node of candidates) {
    const flow = flowSign(node);
    if (flow && !hasStates(node)) {
      return { kind: 'flow', span: flow };
    }
    if (isSurelyAgent(node)) {
      return { kind: 'agent', node };
    }
  }
  const exported = candidates.map((each) => objectAt(each, 'retellLlmData')).find(Boolean);
  const node = exported ?? (declared ? (candidates.find(hasAgentKey) ?? candidates[0]) : undefined);
  return node && { kind: 'agent', node };
}

/** The object itself, then what it wraps. */
function unwrap(node: JsonNode | undefined): JsonObject[] {
  if (node?.kind === 'array' && node.items.length === 1) {
    return unwrap(node.items[0]);
  }
  if (node?.kind !== 'object') {
    return [];
  }
  return [node, ...WRAPPER_KEYS.flatMap((key) => unwrap(valueAt(node, key)))];
}

// Values count as well as keys, since a JSON Schema or a translation table may have the same keys.
function isSurelyAgent(node: JsonObject): boolean {
  const prompt = propertyOf(node, RETELL.keys.generalPrompt);
  return (
    (prompt !== undefined && prompt.value?.kind !== 'object') ||
    stringAt(node, KEYS.agentType)?.value === DIALGEM.multiPromptType ||
    objectsAt(node, KEYS.states).some(isSurelyState)
  );
}

function isSurelyState(state: JsonObject): boolean {
  return (
    propertyOf(state, KEYS.statePrompt) !== undefined ||
    [state, ...objectsAt(state, KEYS.edges)].some((node) => propertyOf(node, KEYS.destination))
  );
}

function flowSign(node: JsonObject): Span | undefined {
  const exportedFlow = propertyOf(node, 'conversationFlow');
  if (exportedFlow?.value?.kind === 'object' && isAbsentOrNull(valueAt(node, 'retellLlmData'))) {
    return exportedFlow.key.span;
  }
  const agentType = stringAt(node, KEYS.agentType);
  return agentType?.value === 'flow' ? agentType.span : propertyOf(node, 'start_node_id')?.key.span;
}

function hasStates(node: JsonObject): boolean {
  return objectsAt(node, KEYS.states).length > 0;
}

function hasAgentKey(node: JsonObject): boolean {
  return AGENT_KEYS.some((key) => propertyOf(node, key));
}
