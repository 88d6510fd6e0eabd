import type { Agent } from '../model/agent';
import { parseJson, type JsonTree } from '../syntax/json-tree';
import type { Span } from '../syntax/span';
import { readAgent } from './read-agent';
import { findBody } from './wrappers';

/** A file's text, read as far as it can be. It holds an agent, a flow or neither. */
export interface AgentFile {
  readonly tree: JsonTree;
  readonly agent?: Agent;
  /** What shows that the file holds a conversation flow. */
  readonly flow?: Span;
}

export interface ReadOptions {
  /** Whether the file's name or language says that it is an agent. Otherwise its content must. */
  readonly declared: boolean;
}

export function readAgentFile(
  text: string,
  { declared }: ReadOptions = { declared: true },
): AgentFile {
  const tree = parseJson(text);
  const body = findBody(tree.root, declared);
  if (body?.kind === 'agent') {
    return { tree, agent: readAgent(body.node, tree.root) };
  }
  return { tree, flow: body?.span };
}

/** The file's agent, for work that cannot go by a guess, or why there is none to rely on. */
export function soundAgentOf({
  tree,
  agent,
  flow,
}: AgentFile): Agent | { readonly reason: string } {
  const problem = tree.problems.find((each) => each.breaksStructure);
  if (tree.refusal) {
    return { reason: tree.refusal };
  }
  if (tree.text.trim() === '') {
    return { reason: 'The file is empty.' };
  }
  if (problem) {
    const line = tree.text.slice(0, problem.span.start).split('\n').length;
    return { reason: `The file has a syntax error on line ${line}. ${problem.message}` };
  }
  if (flow) {
    return { reason: 'The file holds a conversation flow, which Agent JSON does not support.' };
  }
  return agent ?? { reason: 'The file holds no agent: it has no general prompt and no states.' };
}
