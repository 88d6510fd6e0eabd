import type { Agent } from '../model/agent';
import {
  objectAt,
  objectsAt,
  propertiesOf,
  propertyOf,
  stringAt,
  valueAt,
  type JsonNode,
  type JsonObject,
} from '../syntax/json-node';
import { DIALGEM } from './dialgem';
import { FLOW_KEYS, KEYS } from './keys';
import { RETELL } from './retell';

/** The object that is the agent. */
export interface Body {
  readonly kind: 'states' | 'flow';
  readonly node: JsonObject;
  /** The objects around it, the nearest first. */
  readonly wrappers: readonly JsonObject[];
}

/** What a body says of its agent. */
export type Reading = Omit<Agent, 'root' | 'lineage'>;

export const EXPORTED_STATES_KEY = 'retellLlmData';
export const EXPORTED_FLOW_KEY = 'conversationFlow';
export const DIALGEM_FLOW_KEY = 'flow_config';

/** An agent's engine, inside its settings, inside someone's own wrapper. */
const MAX_DEPTH = 3;

/** Enough to go by in a file whose name already says that it is an agent. */
const STATES_HINTS = [KEYS.states, KEYS.agentType, KEYS.generalTools, DIALGEM.keys.generalPrompt];
const FLOW_HINTS = [FLOW_KEYS.nodes, FLOW_KEYS.startNode, FLOW_KEYS.globalPrompt];

/** Graphs of other tools have nodes and a start too, but none of these. */
const FLOW_SIGNS = [
  FLOW_KEYS.globalPrompt,
  'start_speaker',
  'model_choice',
  'conversation_flow_id',
];

type Candidate = Omit<Body, 'kind'>;

/**
 * The objects nearest to the top that are surely an agent or a flow. A file is served only if there
 * is one. A file that is `declared` an agent needs no proof.
 */
export function findBodies(root: JsonNode | undefined, declared: boolean): Body[] {
  const candidates: Candidate[] = [];
  let level = objectIn(root).map((node): Candidate => ({ node, wrappers: [] }));
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    const bodies = level.flatMap(sureBodyIn);
    if (bodies.length > 0) {
      return bodies;
    }
    level.forEach((candidate) => candidates.push(candidate));
    level = level.flatMap(candidatesIn);
  }
  return declared ? likelyBodyAmong(candidates) : [];
}

/** A Dialgem flow is one setting of its agent, which holds the others. */
export function dialgemAgentAround(
  body: JsonObject,
  [nearest]: Body['wrappers'],
): JsonObject | undefined {
  return valueAt(nearest, DIALGEM_FLOW_KEY) === body ? nearest : undefined;
}

/** A list of one stands for its item. */
function objectIn(node: JsonNode | undefined): JsonObject[] {
  if (node?.kind === 'array' && node.items.length === 1) {
    return objectIn(node.items[0]);
  }
  return node?.kind === 'object' ? [node] : [];
}

function candidatesIn({ node, wrappers }: Candidate): Candidate[] {
  return propertiesOf(node)
    .flatMap(({ value }) => objectIn(value))
    .map((inner) => ({ node: inner, wrappers: [node, ...wrappers] }));
}

function sureBodyIn(candidate: Candidate): Body[] {
  const { node, wrappers } = candidate;
  const inner = (kind: Body['kind'], key: string): Body[] => {
    const body = objectAt(node, key);
    return body ? [{ kind, node: body, wrappers: [node, ...wrappers] }] : [];
  };
  if (isDialgemFlow(node)) {
    return inner('flow', DIALGEM_FLOW_KEY);
  }
  if (!hasStates(node) && isSurelyFlow(node)) {
    return [{ kind: 'flow', ...candidate }];
  }
  if (isSurelyAgent(node) && !(wrappers.length > 0 && isTableOfTexts(node))) {
    return [{ kind: 'states', ...candidate }];
  }
  // An export may still hold the engine that its agent no longer uses.
  const exported = [...inner('states', EXPORTED_STATES_KEY), ...inner('flow', EXPORTED_FLOW_KEY)];
  const usesFlow =
    stringAt(objectAt(node, 'response_engine'), 'type')?.value === 'conversation-flow';
  return usesFlow ? exported.slice(-1) : exported.slice(0, 1);
}

function likelyBodyAmong(candidates: readonly Candidate[]): Body[] {
  const [top] = candidates;
  if (!top || isDialgemFlow(top.node)) {
    return [];
  }
  const hinted = candidates.find(({ node }) => hasAny(node, [...STATES_HINTS, ...FLOW_HINTS]));
  const isFlow = hinted && !hasAny(hinted.node, STATES_HINTS);
  return [{ kind: isFlow ? 'flow' : 'states', ...(hinted ?? top) }];
}

// Values count as well as keys, since a JSON Schema may have the same keys.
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

function isSurelyFlow(node: JsonObject): boolean {
  if (valueAt(node, FLOW_KEYS.nodes)?.kind !== 'array') {
    return false;
  }
  const nodes = objectsAt(node, FLOW_KEYS.nodes);
  const hasStart = propertyOf(node, FLOW_KEYS.startNode) !== undefined;
  return (
    (hasStart && (nodes.length === 0 || nodes.some(mayBeNode))) ||
    hasAny(node, FLOW_SIGNS) ||
    nodes.some(hasFlowEdge)
  );
}

function isDialgemFlow(node: JsonObject): boolean {
  return stringAt(node, KEYS.agentType)?.value === 'flow' && !hasStates(node);
}

function hasStates(node: JsonObject): boolean {
  return objectsAt(node, KEYS.states).length > 0;
}

function mayBeNode(node: JsonObject): boolean {
  return objectAt(node, FLOW_KEYS.instruction) !== undefined || hasFlowEdge(node);
}

function hasFlowEdge(node: JsonObject): boolean {
  return objectsAt(node, KEYS.edges).some((edge) => objectAt(edge, FLOW_KEYS.condition));
}

/** Such as the translations of a form's labels, of which "general_prompt" is one. */
function isTableOfTexts(node: JsonObject): boolean {
  const { generalPrompt, openingMessage, model } = RETELL.keys;
  const known = [generalPrompt, openingMessage, model, 'start_speaker', 'llm_id'];
  const others = node.properties.filter(({ key }) => !known.includes(key.value));
  return (
    others.length > node.properties.length / 2 &&
    node.properties.every(({ value }) => value?.kind === 'string')
  );
}

function hasAny(node: JsonObject, keys: readonly string[]): boolean {
  return keys.some((key) => propertyOf(node, key));
}
