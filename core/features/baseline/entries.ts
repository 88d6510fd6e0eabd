import { fingerprint } from '../../compose/function-name';
import type { AgentFile } from '../../dialects/agent-file';
import { allTools, ownTools, stageAt, TRANSITION_PREFIX } from '../../model/stages';
import type { Finding } from '../../rules/rule';
import { plaintextSecret } from '../../rules/structure/plaintext-secret';
import { undeclaredVariable } from '../../rules/variables/undeclared-variable';
import { fileOrigins } from '../../symbols/variables/origins';
import { variableUses } from '../../symbols/variables/uses';
import { cachedPer, onFirstUse } from '../../syntax/cached';
import {
  childrenOf,
  nodesAround,
  propertySpan,
  stringAt,
  type JsonNode,
} from '../../syntax/json-node';
import { indexOfOffset, type JsonString } from '../../syntax/json-string';
import { encloses, type Span } from '../../syntax/span';
import { SecretMask } from '../output/secret-mask';
import type { Entry } from './baseline';

/** An agent's file or, without an agent, a test file. */
export type Subject = Pick<AgentFile, 'tree' | 'agent'>;

/** A finding of today, with what it takes to tell whether an entry is about it. */
export interface Candidate {
  readonly finding: Finding;
  readonly entry: Entry;
  /** The entry's `context`, if the text around it were rewritten in this way. */
  readonly contextAfter: (rewrite: (text: string) => string) => string;
}

interface Wording {
  readonly about: string;
  readonly around: readonly string[];
}

const MAX_ABOUT = 80;
const SENTENCE_END = /[.!?]\s|\n/;
const nameInProse = onFirstUse(
  () => /\{\{[^{}]*\}\}|(?<![\p{L}\p{N}])[\p{L}\p{N}]+(?:_[\p{L}\p{N}]+)+/gu,
);

/** Stored baselines hold these entries, so a change in them needs a new version of their format. */
export function candidateOf(file: Subject, finding: Finding): Candidate {
  const { rule, span, message } = finding;
  const nodes = nodesAround(file.tree.root, span.start).filter((node) => encloses(node.span, span));
  const { about: written, around } = wordingAt(nodes, span);
  const name = nameMeant(file, written, span);
  const about = rule === plaintextSecret.id ? 'a secret' : (name ?? written);
  // Names stay out of the hash, so that it outlives a rename.
  const contextAfter: Candidate['contextAfter'] = (rewrite) => {
    const texts = around.map((text) =>
      rewrite(text).replace(nameInProse(), '').replace(/\s+/g, ' '),
    );
    return fingerprint([...texts.sort(), name === undefined ? about : ''].join('\n'));
  };
  const mask = maskOf(file);
  const entry = {
    rule,
    // That rule reports a variable at its first use, wherever that is today.
    ...(rule !== undeclaredVariable.id && placeOf(file, nodes, span)),
    about: mask.apply(about),
    context: contextAfter((text) => text),
    message: mask.apply(message),
  };
  return { finding, entry, contextAfter };
}

/** All that a rename can change. */
export const namesIn = cachedPer(({ agent, tree }: Subject): ReadonlySet<string> => {
  if (!agent) {
    const items = (tree.root ? childrenOf(tree.root) : []).flatMap(childrenOf);
    return new Set(items.flatMap((item) => nameOf(item) ?? []));
  }
  const names = [
    ...agent.stages.flatMap(({ id, key, title, exits }) => [
      id,
      key?.value,
      title,
      ...exits.map((exit) => exit.id),
    ]),
    ...allTools(agent).flatMap(({ name, key }) => [name?.value, key?.value]),
    ...fileOrigins(agent).keys(),
    ...variableUses(agent).map(({ name }) => name),
  ];
  return new Set(names.filter((name) => name !== undefined));
});

const maskOf = cachedPer(({ tree }: Subject) => {
  const mask = new SecretMask();
  mask.learn(tree.text);
  return mask;
});

function placeOf(
  { agent }: Subject,
  nodes: readonly JsonNode[],
  { start }: Span,
): Pick<Entry, 'state' | 'part'> {
  if (!agent) {
    return { part: nodes.map(nameOf).find(Boolean) };
  }
  const stage = stageAt(agent, start);
  const holdsIt = ({ node }: { node: JsonNode }): boolean =>
    node.span.start <= start && start < node.span.end;
  const tool = ownTools(agent, stage).find(holdsIt);
  return { state: stage?.id, part: tool?.name?.value ?? stage?.exits.find(holdsIt)?.id };
}

function nameOf(node: JsonNode): string | undefined {
  return stringAt(node, 'name')?.value;
}

/** `nodes` are those that hold the span, outermost first. */
function wordingAt(nodes: readonly JsonNode[], span: Span): Wording {
  const node = nodes.at(-1);
  const owner = nodes.findLast((each) => each.kind === 'object');
  const property = owner?.properties.find((each) => encloses(propertySpan(each), span));
  const key = property?.key.value ?? '';
  if (node?.kind !== 'string') {
    const isOnKey = property?.value?.kind === 'object' && encloses(property.key.span, span);
    return { about: key, around: proseOf(isOnKey ? property.value : owner) };
  }
  const { about, around } = wordingIn(node, span);
  const isWhole = about === node.value;
  return {
    about: about.length > MAX_ABOUT ? key : about,
    around: isWhole ? proseOf(owner, node) : around,
  };
}

function wordingIn(string: JsonString, span: Span): Wording {
  const { value } = string;
  const [start, end] = [indexOfOffset(string, span.start), indexOfOffset(string, span.end)];
  const before = value.slice(0, start).split(SENTENCE_END).at(-1) ?? '';
  const [after = ''] = value.slice(end).split(SENTENCE_END, 1);
  return { about: value.slice(start, end), around: [`${before} ${after}`] };
}

/** An object's own sentences. A single word may be a name, and so may the string `except`. */
function proseOf(node: JsonNode | undefined, except?: JsonNode): string[] {
  if (node?.kind === 'object') {
    return childrenOf(node).flatMap((child) => proseOf(child, except));
  }
  return node?.kind === 'string' && node !== except && /\s/.test(node.value) ? [node.value] : [];
}

/** The name that the words spell, if they spell one. A node's own name may repeat, unlike its id. */
function nameMeant(file: Subject, written: string, { start }: Span): string | undefined {
  const stage = file.agent && stageAt(file.agent, start);
  const spellings = [
    written.replace(/^\{\{([^{}]*)\}\}$/, '$1'),
    written.startsWith(TRANSITION_PREFIX) ? written.slice(TRANSITION_PREFIX.length) : written,
    written.toLowerCase().replaceAll(' ', '_'),
  ];
  return stage?.title === written ? stage.id : spellings.find((each) => namesIn(file).has(each));
}
