import type { Agent } from '../model/agent';
import { cachedPer } from '../syntax/cached';
import { contentSpan, type JsonString } from '../syntax/json-string';
import { compareSpans, touches, type Span } from '../syntax/span';

export type SymbolKind = 'state' | 'tool' | 'variable';

/** A place where the file names a symbol. Navigation and rename are filters over these. */
export interface Occurrence {
  readonly kind: SymbolKind;
  readonly name: string;
  /** The platform reads a reference, such as a destination or a `{{use}}`. A mention is prose. */
  readonly role: 'definition' | 'reference' | 'mention';
  /** A mention that may be an ordinary word, or another symbol of the same name. */
  readonly isDoubtful?: boolean;
  /** The name alone, as it is written. */
  readonly span: Span;
  /** The string that holds it. */
  readonly string: JsonString;
}

/** In the file's order. */
export const occurrencesIn = cachedPer((agent: Agent): readonly Occurrence[] => {
  const edges = agent.states.flatMap((state) => state.edges);
  return [
    ...agent.states.flatMap((state) => ofState(state.name, 'definition')),
    ...edges.flatMap((edge) => ofState(edge.destination, 'reference')),
    ...ofState(agent.startingState, 'reference'),
  ].sort((first, second) => compareSpans(first.span, second.span));
});

export function occurrenceAt(agent: Agent, offset: number): Occurrence | undefined {
  return occurrencesIn(agent).find((occurrence) => touches(occurrence.string.span, offset));
}

/** Every occurrence of the same symbol, the given one included. */
export function occurrencesOf(agent: Agent, symbol: Pick<Occurrence, 'name'>): Occurrence[] {
  return occurrencesIn(agent).filter((occurrence) => occurrence.name === symbol.name);
}

function ofState(string: JsonString | undefined, role: Occurrence['role']): Occurrence[] {
  return string
    ? [{ kind: 'state', name: string.value, role, span: contentSpan(string), string }]
    : [];
}
