import { contentSpan, type JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';

export type SymbolKind = 'state' | 'tool' | 'variable';

/**
 * Tools of one name in several states are one symbol: the model, the general prompt and whoever
 * answers the calls know a tool only by its name.
 */
export interface AgentSymbol {
  readonly kind: SymbolKind;
  readonly name: string;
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

/** A string that is a name and nothing else. */
export function wholeString(
  string: JsonString | undefined,
  kind: SymbolKind,
  role: Occurrence['role'],
): Occurrence[] {
  return string ? [{ kind, name: string.value, role, span: contentSpan(string), string }] : [];
}
