import { fingerprint } from '../../compose/function-name';
import type { AgentFile } from '../../dialects/agent-file';
import { allTools, ownTools, stageAt, TRANSITION_PREFIX } from '../../model/stages';
import type { Finding } from '../../rules/rule';
import { plaintextSecret } from '../../rules/structure/plaintext-secret';
import { undeclaredVariable } from '../../rules/variables/undeclared-variable';
import { fileOrigins } from '../../symbols/variables/origins';
import { variableUses } from '../../symbols/variables/uses';
import { cachedPer } from '../../syntax/cached';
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

type Wording = Pick<Entry, 'about'> & { readonly around: string };

const MAX_ABOUT = 80;
/** How far a sentence counts on either side of a finding. */
const REACH = 120;
const SENTENCE_END = /[.!?]\s|\n/;
const NAME_IN_PROSE = /\{\{[^{}]*\}\}|(?<![\p{L}\p{N}])[\p{L}\p{N}]+(?:_[\p{L}\p{N}]+)+/gu;

/** Stored baselines hold what this gives, so a change in it needs a new version of their format. */
export function entryOf(file: Subject, { rule, span, message }: Finding): Entry {
  const nodes = nodesAround(file.tree.root, span.start).filter((node) => encloses(node.span, span));
  const { about: written, around } = wordingAt(nodes, span);
  const about = rule === plaintextSecret.id ? 'a secret' : written;
  const mask = maskOf(file);
  const name = bareName(about);
  // A name stays out of the hash, so that the hash outlives a rename.
  const words = [around.replace(NAME_IN_PROSE, ''), namesIn(file).has(name) ? '' : about];
  return {
    rule,
    // That rule reports a variable at its first use, wherever that is today.
    ...(rule !== undeclaredVariable.id && placeOf(file, nodes, span)),
    about: mask.apply(name),
    context: fingerprint(words.join('\0').replace(/\s+/g, ' ')),
    message: mask.apply(message),
  };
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
  const around = `${before} ${after}`.replace(NAME_IN_PROSE, '');
  const middle = before.replace(NAME_IN_PROSE, '').length;
  return {
    about: value.slice(start, end),
    around: around.slice(Math.max(0, middle - REACH), middle + REACH),
  };
}

/** An object's own sentences, in any order of its keys. A single word may be a name. */
function proseOf(owner: JsonNode | undefined, except?: JsonNode): string {
  const stringsIn = (node: JsonNode): string[] => {
    if (node.kind === 'object') {
      return childrenOf(node).flatMap(stringsIn);
    }
    const isProse = node.kind === 'string' && node !== except && /\s/.test(node.value);
    return isProse ? [node.value.replace(NAME_IN_PROSE, '')] : [];
  };
  return (owner ? stringsIn(owner) : []).sort().join('\n');
}

function bareName(written: string): string {
  const name = written.replace(/^\{\{([^{}]*)\}\}$/, '$1');
  return name.startsWith(TRANSITION_PREFIX) ? name.slice(TRANSITION_PREFIX.length) : name;
}
