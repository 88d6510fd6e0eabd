import type { Span } from '../../syntax/span';
import { anyOf, containing, LETTER, spansOf } from './words';

/** How far we read to either side of a name. It keeps a prompt without full stops linear. */
const REACH = 300;

/** A line that starts in lower case carries on the one before it, and so does `"St." -> x`. */
const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|z\.b))[.!?;](?!["”] (?:->|→))["'”)*]{0,2}(?:\s|$)|\n(?! {0,8}[a-zà-ÿ])/g;
const CLAUSE_END = /[,:()|—–→]| - |->|=>/;
const DECORATION = new RegExp(`^(?:[a-z]\\) |\\d+\\b|(?!${LETTER})[^"'“])+`);

const STARTS_WITH_CONDITION = new RegExp(
  `^(?:${anyOf('connectors', 'urgings')} ){0,2}${anyOf('conditions')}`,
);
const STARTS_WITH_REPORT = new RegExp(
  `^(?:${anyOf('connectors', 'urgings')} ){0,2}${anyOf('reporting')}`,
);
const URGING = new RegExp(containing('urgings').source, 'g');
const PROHIBITION = containing('prohibitions');
const NARRATION = containing('narration');
const ASIDE = containing('asides');
const ASIDE_HEADING = containing('asideHeadings');
/** Here "later" is about the caller's day, and not about a later state. */
const LATER_IDIOM = /\b(?:an?|back|again) later\b(?! state)/g;

const CLOSED_PARENTHESIS = / ?\([^()]+\)/g;
const CASES_BETWEEN_COMMAS = new RegExp(`, ${anyOf('examples')},? [^:;]{1,120},`, 'g');
const CASES_AT_END = new RegExp(`[,(] ?${anyOf('examples')},? \\S.*`);

/** The sentence that holds `part`, as far as we read. */
export function sentenceAround(text: string, part: Span): Span {
  const from = Math.max(0, part.start - REACH);
  // A little more, since whether the sentence ends depends on what follows.
  const ends = spansOf(SENTENCE_END, text.slice(from, part.start + 2));
  const start = from + (ends.findLast(({ end }) => from + end <= part.start)?.end ?? 0);
  const rest = text.slice(part.end, part.end + REACH);
  const endAt = rest.search(SENTENCE_END);
  return { start, end: part.end + (endAt < 0 ? rest.length : endAt + 1) };
}

/** In lower case, with single spaces and without emphasis, as the vocabulary has it. */
export function normalize(words: string): string {
  return words.toLowerCase().replaceAll('’', "'").replaceAll('*', '').replace(/\s+/g, ' ');
}

/** The clauses of normalized words, without list markers and the like. */
export function clausesOf(words: string): string[] {
  return words.split(CLAUSE_END).map((clause) => clause.replace(DECORATION, ''));
}

/** Normalized words before an order, less the remarks that are over by then: "(e.g. a leak)". */
export function withoutRemarks(before: string): string {
  return before.replace(CLOSED_PARENTHESIS, ',').replace(CASES_BETWEEN_COMMAS, ',');
}

/** Normalized words after an order, less the cases in which it holds. */
export function withoutCases(after: string): string {
  return after.replace(CASES_AT_END, '');
}

export function isCondition(clause: string): boolean {
  return STARTS_WITH_CONDITION.test(clause);
}

/** "If they do not answer" forbids nothing, and neither does "do not forget to". */
export function forbids(clause: string): boolean {
  const unurged = clause.replace(URGING, (urging) => (PROHIBITION.test(urging) ? '' : urging));
  return !isCondition(clause) && PROHIBITION.test(unurged);
}

export function narrates(clause: string): boolean {
  return !isCondition(clause) && !STARTS_WITH_REPORT.test(clause) && NARRATION.test(clause);
}

/** Whether normalized words are about another time or place, or are only an example. */
export function isAside(words: string): boolean {
  return ASIDE.test(words.replace(LATER_IDIOM, ''));
}

/** Whether what stands under this heading is something other than orders for here and now. */
export function withholdsOrders(heading: string): boolean {
  const words = normalize(heading);
  // Of a paragraph that ends in a colon, the last sentence introduces the list.
  const { start } = sentenceAround(words, { start: words.trimEnd().length - 1, end: words.length });
  const sentence = words.slice(start);
  const isWithheld = (clause: string): boolean =>
    forbids(clause) || narrates(clause) || (!isCondition(clause) && ASIDE_HEADING.test(clause));
  return isAside(sentence) || clausesOf(sentence).some(isWithheld);
}
