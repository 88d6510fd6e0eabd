import type { Agent } from '../model/agent';
import { propertyOf, stringAt, type JsonNode, type JsonObject } from '../syntax/json-node';
import { isIntact, parseJson, type JsonTree } from '../syntax/json-tree';
import { Lines } from '../syntax/lines';
import type { Refusal } from '../syntax/refusal';
import { reparseJson } from '../syntax/reparse';
import type { Span } from '../syntax/span';
import { mayHoldAgent } from './detect';
import { readFlow } from './flows/read-flow';
import { FLOW_KEYS, KEYS } from './keys';
import { readStates } from './read-states';
import { DIALGEM_FLOW_KEY, findBodies } from './wrappers';

/** A file's text, read as far as it can be. */
export interface AgentFile {
  readonly tree: JsonTree;
  readonly agent?: Agent;
  /** Why there is no agent, although the file has to do with one. */
  readonly gap?: Gap;
  /** Whether the file is our business. Unrelated JSON is not. */
  readonly isServed: boolean;
}

export interface Gap extends Refusal {
  readonly cause: 'several' | 'flow-elsewhere';
  readonly span: Span;
}

export interface ReadOptions {
  /** Whether the file's name or language says that it is an agent. Otherwise its content must. */
  readonly declared: boolean;
  /** The file before its latest edit. It makes reading faster, and never changes the result. */
  readonly previous?: AgentFile;
}

const NO_AGENT =
  'The file holds no agent: no general prompt, states or flow of Retell or Dialgem were found.';

export function readAgentFile(
  text: string,
  { declared, previous }: ReadOptions = { declared: true },
): AgentFile {
  const tree = previous ? reparseJson(previous.tree, text) : parseJson(text);
  const bodies = findBodies(tree.root, declared);
  const [body, second] = bodies;
  if (tree.root && body && !second) {
    const reading = body.kind === 'flow' ? readFlow(body) : readStates(body);
    const lineage = previous?.agent?.lineage ?? {};
    return { tree, agent: { ...reading, root: tree.root, lineage }, isServed: true };
  }
  const gap = second ? severalAgents(bodies.length, second.node) : flowElsewhere(tree.root);
  // A syntax error can hide an agent from the parser, and must not make it pass as unrelated.
  const mayHideAgent = !isIntact(tree) && mayHoldAgent(text);
  return { tree, gap, isServed: declared || gap !== undefined || mayHideAgent };
}

/** The file's agent, for work that cannot go by a guess, or why there is none to rely on. */
export function soundAgentOf(file: AgentFile): Agent | Refusal {
  const reason = whyUnreadable(file) ?? whyBroken(file);
  if (reason) {
    return { reason };
  }
  return file.agent && !isBlank(file.agent) ? file.agent : { reason: file.gap?.reason ?? NO_AGENT };
}

/** Why "no findings" would be the wrong thing to say of this file, if it would. */
export function whyNothingToCheck(file: AgentFile): string | undefined {
  const unreadable = whyUnreadable(file);
  if (unreadable) {
    return unreadable;
  }
  if (!isIntact(file.tree)) {
    return file.isServed ? undefined : whyBroken(file);
  }
  return file.gap || (file.agent && !isBlank(file.agent)) ? undefined : NO_AGENT;
}

/** A sound JSON value that stands where the agent's object should, such as `[]` or `42`. */
export function wrongRootOf({ tree, agent, gap }: AgentFile): Span | undefined {
  const { root } = tree;
  if (!root || agent || gap || !isIntact(tree)) {
    return undefined;
  }
  return root.kind === 'array' ? { start: root.span.start, end: root.span.start + 1 } : root.span;
}

/** The syntax error that leaves the file's structure in doubt, in words. */
export function whyBroken({ tree }: AgentFile): string | undefined {
  const problem = tree.problems.find((each) => each.breaksStructure);
  const line = problem && new Lines(tree.text).placeOf(problem.span.start).line;
  return problem && `The file has a syntax error on line ${String(line)}. ${problem.message}`;
}

/** Whether the parser, in getting past a syntax error, dropped no state and no reference to one. */
export function readsEveryStage({ tree, agent }: AgentFile): boolean {
  if (!agent || isIntact(tree)) {
    return agent !== undefined;
  }
  const keys = agent.dialect.kind === 'flow' ? FLOW_LANDMARKS : STATE_LANDMARKS;
  const written = tree.text.match(new RegExp(`"(${keys.join('|')})"`, 'g')) ?? [];
  const inStages = agent.stages.flatMap((stage) => [stage, ...stage.exits, ...stage.examples]);
  const owners = [agent, ...agent.components, ...inStages];
  const read = owners.flatMap(({ node }) => keys.filter((key) => propertyOf(node, key)));
  return read.length === written.length;
}

const STATE_LANDMARKS = [KEYS.startingState, KEYS.statePrompt, KEYS.edges, KEYS.destination];
const FLOW_LANDMARKS = [
  FLOW_KEYS.startNode,
  FLOW_KEYS.instruction,
  KEYS.edges,
  FLOW_KEYS.destination,
];

function severalAgents(count: number, { span }: JsonObject): Gap {
  return {
    cause: 'several',
    reason: `The file holds ${count} agents, so it was not checked. Give each a file of its own.`,
    span: { start: span.start, end: span.start + 1 },
  };
}

/** A Dialgem agent whose type is a flow, with no flow in it. */
function flowElsewhere(root: JsonNode | undefined): Gap | undefined {
  const type = stringAt(root, KEYS.agentType);
  const reason = `This agent is a conversation flow, but the file holds no "${DIALGEM_FLOW_KEY}", so it was not checked.`;
  return type?.value === 'flow' ? { cause: 'flow-elsewhere', reason, span: type.span } : undefined;
}

function whyUnreadable({ tree }: AgentFile): string | undefined {
  return tree.refusal ?? (tree.text.trim() === '' ? 'The file is empty.' : undefined);
}

function isBlank({ node, dialect }: Agent): boolean {
  const { generalPrompt, openingMessage, model, modelConfig = model } = dialect.keys;
  const keys = [
    generalPrompt,
    openingMessage,
    model,
    modelConfig,
    KEYS.generalTools,
    KEYS.states,
    KEYS.agentType,
    FLOW_KEYS.nodes,
    FLOW_KEYS.startNode,
  ];
  return keys.every((key) => !propertyOf(node, key));
}
