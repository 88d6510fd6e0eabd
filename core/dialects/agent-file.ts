import type { Agent } from '../model/agent';
import { propertyOf } from '../syntax/json-node';
import { isIntact, parseJson, type JsonTree } from '../syntax/json-tree';
import { Lines } from '../syntax/lines';
import type { Refusal } from '../syntax/refusal';
import { reparseJson } from '../syntax/reparse';
import type { Span } from '../syntax/span';
import { mayHoldAgent } from './detect';
import { KEYS } from './keys';
import { readAgent } from './read-agent';
import { findBody } from './wrappers';

/** A file's text, read as far as it can be. It holds an agent, a flow or neither. */
export interface AgentFile {
  readonly tree: JsonTree;
  readonly agent?: Agent;
  /** What shows that the file holds a conversation flow. */
  readonly flow?: Span;
  /** Whether the file is our business. Unrelated JSON is not. */
  readonly isServed: boolean;
}

export interface ReadOptions {
  /** Whether the file's name or language says that it is an agent. Otherwise its content must. */
  readonly declared: boolean;
  /** The file before its latest edit. It makes reading faster, and never changes the result. */
  readonly previous?: AgentFile;
}

const NO_AGENT =
  'The file holds no agent: no general prompt or states of Retell or Dialgem were found.';

export function readAgentFile(
  text: string,
  { declared, previous }: ReadOptions = { declared: true },
): AgentFile {
  const tree = previous ? reparseJson(previous.tree, text) : parseJson(text);
  const body = findBody(tree.root, declared);
  if (body?.kind === 'agent') {
    const lineage = previous?.agent?.lineage ?? {};
    return { tree, agent: readAgent(body.node, tree.root ?? body.node, lineage), isServed: true };
  }
  // A syntax error can hide an agent from the parser, and must not make it pass as unrelated.
  const mayHideAgent = !isIntact(tree) && mayHoldAgent(text);
  return { tree, flow: body?.span, isServed: declared || body !== undefined || mayHideAgent };
}

/** The file's agent, for work that cannot go by a guess, or why there is none to rely on. */
export function soundAgentOf(file: AgentFile): Agent | Refusal {
  const reason = whyUnreadable(file) ?? whyBroken(file);
  if (reason) {
    return { reason };
  }
  if (file.flow) {
    return { reason: 'The file holds a conversation flow, which Agent JSON does not support.' };
  }
  return file.agent && !isBlank(file.agent) ? file.agent : { reason: NO_AGENT };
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
  return file.flow || (file.agent && !isBlank(file.agent)) ? undefined : NO_AGENT;
}

/** A sound JSON value that stands where the agent's object should, such as `[]` or `42`. */
export function wrongRootOf({ tree, agent, flow }: AgentFile): Span | undefined {
  const { root } = tree;
  if (!root || agent || flow || !isIntact(tree)) {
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
  const keys = [KEYS.startingState, KEYS.statePrompt, KEYS.edges, KEYS.destination];
  const written = tree.text.match(new RegExp(`"(${keys.join('|')})"`, 'g')) ?? [];
  const owners = [agent, ...agent.stages, ...agent.stages.flatMap((stage) => stage.exits)];
  const read = owners.flatMap(({ node }) => keys.filter((key) => propertyOf(node, key)));
  return read.length === written.length;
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
  ];
  return keys.every((key) => !propertyOf(node, key));
}
