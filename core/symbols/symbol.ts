import { contentSpan, type JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';

/** What prompts and tests call by name. A node's name is of the kind `state`. */
export type SymbolKind = 'state' | 'tool' | 'variable';

/** What a flow's references spell. An id and the name beside it are renamed apart. */
export type IdKind = 'node-id' | 'tool-id' | 'component-id';

/**
 * Tools of one name in several states are one symbol: the model, the general prompt and whoever
 * answers the calls know a tool only by its name.
 */
export interface AgentSymbol {
  readonly kind: SymbolKind | IdKind;
  readonly name: string;
  /** Tells a flow's namesakes apart: the id of the node, or of the component that holds a tool. */
  readonly owner?: string;
}

/** A place where the file names a symbol. Navigation and rename are filters over these. */
export interface Occurrence extends AgentSymbol {
  /** The platform reads a reference, such as a destination or a `{{use}}`. A mention is prose. */
  readonly role: 'definition' | 'reference' | 'mention';
  /** A mention that may be an ordinary word, or another symbol of the same name. */
  readonly isDoubtful?: boolean;
  /** The name alone, as it is written. */
  readonly span: Span;
  /** A mention's whole word, which for `transition_to_x` is more than the name. */
  readonly extent?: Span;
  /** The string that holds it. */
  readonly string: JsonString;
}

export function isSameSymbol(one: AgentSymbol, other: AgentSymbol): boolean {
  return one.kind === other.kind && one.name === other.name && one.owner === other.owner;
}

export function isId({ kind }: AgentSymbol): boolean {
  return kind === 'node-id' || kind === 'tool-id' || kind === 'component-id';
}

/** A string that is a name and nothing else. */
export function wholeString(
  string: JsonString | undefined,
  symbolFor: AgentSymbol['kind'] | ((name: string) => AgentSymbol),
  role: Occurrence['role'],
): Occurrence[] {
  if (!string) {
    return [];
  }
  const name = string.value;
  const symbol = typeof symbolFor === 'string' ? { kind: symbolFor, name } : symbolFor(name);
  return [{ ...symbol, role, span: contentSpan(string), string }];
}
