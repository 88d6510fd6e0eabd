import type { Agent } from '../model/agent';
import { allTools } from '../model/states';
import { cachedPer } from '../syntax/cached';
import { contentSpan, type JsonString } from '../syntax/json-string';
import { compareSpans, touches, type Span } from '../syntax/span';
import { mentionsIn, passagesOf } from './mentions/passages';
import { occurrenceOfUse, variableNames } from './variable-occurrences';
import { variableUses } from './variable-uses';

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

/** The names of states, where they are defined and where the platform reads them. */
export function stateOccurrences(agent: Agent): Occurrence[] {
  const edges = agent.states.flatMap((state) => state.edges);
  return [
    ...agent.states.flatMap((state) => wholeString(state.name, 'state', 'definition')),
    ...edges.flatMap((edge) => wholeString(edge.destination, 'state', 'reference')),
    ...wholeString(agent.startingState, 'state', 'reference'),
  ];
}

/** One at most, unless a mention may mean either of two namesakes. */
export function occurrencesAt(agent: Agent, offset: number): Occurrence[] {
  const nearby = occurrencesAmong(agent, (string) => touches(string.span, offset));
  const touched = nearby.filter((each) => touches(reachOf(each), offset));
  return touched.filter(({ span }) => span.start === touched.at(-1)?.span.start);
}

export function occurrenceAt(agent: Agent, offset: number): Occurrence | undefined {
  return occurrencesAt(agent, offset)[0];
}

/** In the file's order. */
export function occurrencesOf(agent: Agent, { kind, name }: AgentSymbol): Occurrence[] {
  return occurrencesIn(agent).filter((each) => each.kind === kind && each.name === name);
}

/** In the file's order. */
export const occurrencesIn = cachedPer((agent: Agent): readonly Occurrence[] =>
  occurrencesAmong(agent, () => true),
);

/** In the file's order. Unlike a filter over all occurrences, this reads no prose. */
export function definitionsOf(agent: Agent, { kind, name }: AgentSymbol): Occurrence[] {
  return inOrder(
    wholeNames(agent).filter(
      (each) => each.role === 'definition' && each.kind === kind && each.name === name,
    ),
  );
}

function occurrencesAmong(agent: Agent, isWanted: (string: JsonString) => boolean): Occurrence[] {
  const uses = variableUses(agent).filter(({ template }) => isWanted(template.string));
  const passages = passagesOf(agent).filter(({ string }) => isWanted(string));
  return inOrder([
    ...wholeNames(agent).filter(({ string }) => isWanted(string)),
    ...uses.map(occurrenceOfUse),
    ...passages.flatMap(mentionsIn),
  ]);
}

/** The strings that are a name and nothing else. */
const wholeNames = cachedPer((agent: Agent): readonly Occurrence[] => [
  ...stateOccurrences(agent),
  ...allTools(agent).flatMap((tool) => wholeString(tool.name, 'tool', 'definition')),
  ...variableNames(agent),
]);

function inOrder(occurrences: Occurrence[]): Occurrence[] {
  return occurrences.sort((first, second) => compareSpans(first.span, second.span));
}

/** Where a cursor counts as being on the occurrence. */
function reachOf({ name, span, extent, string }: Occurrence): Span {
  return extent ?? (string.value === name ? string.span : span);
}

function wholeString(
  string: JsonString | undefined,
  kind: SymbolKind,
  role: Occurrence['role'],
): Occurrence[] {
  return string ? [{ kind, name: string.value, role, span: contentSpan(string), string }] : [];
}
