import { TRANSITION_PREFIX } from '../../model/stages';
import { cachedByContent } from '../../syntax/cached';
import type { JsonString } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import { isLabel, isMarked, LABEL_LISTS, mayBeMarked, readCandidate, type Candidate } from './cues';
import {
  isInvocation,
  leadFromAction,
  leadFromCondition,
  leadFromVerb,
  leadsFromSigns,
  VERB_LISTS,
  type Lead,
} from './leads';
import { isInAny, LETTER, matchAt, spansOf, wordAt, wordsOf } from './words';

/** A state's name may have spaces. Without marks around it, we look for this many words. */
const MAX_WORDS = 4;

const KEYWORDS = wordsOf(...VERB_LISTS.map(([list]) => list), ...LABEL_LISTS);
const KEYWORD = new RegExp(`\\b(?:${KEYWORDS.join('|')})(?!${LETTER})`, 'gi');
/** `aB`, `a2`, `a_b`, `a-b` and `a()`. Each is sought by its rarest character, which is faster. */
const JOINT = new RegExp(
  String.raw`[A-Z\d](?<=[a-z].)|_(?<=${LETTER}.)(?=${LETTER})|-(?<=\w.)(?=\w)|\((?<=\w.)(?=\))`,
  'g',
);
const WRAPPED = new RegExp(
  `[[\`*"'“‘„«](${LETTER}[^[\\]\`*"'“”‘’«»(){}\\\\\\n]{0,79})(?<! )(?=[\\]\`*"'”’“»](?!${LETTER}|\\())`,
  'g',
);

/** Placeholders, URLs and paths. */
const NOT_PROSE = /\{\{[^{}\n]{0,256}\}\}|:\/\/\S+|www\.\S+| \/\w\S*/g;
/** What makes a word part of a placeholder, an address, a file name or a link. */
const GLUED_BEFORE = new RegExp(`(?<=[{$@\\\\]|${LETTER}[.'’]?)`, 'y');
const GLUED_AFTER = new RegExp(`[{}@\\\\]|\\.[a-z]|\\]\\(|${LETTER}`, 'y');

const ORDER_END = /(?:\(\))?[`*"']{0,4}(?: (?:now|at once|immediately))? ?(?:[.!;\r\n]|$)/y;

/**
 * All that may be a name in a text, in order; of two that start together, the longer first.
 * An ordinary word with nothing around it to point at it is no candidate, and so never a mention.
 */
export const candidatesIn = cachedByContent(({ value: text }: JsonString): readonly Candidate[] =>
  placesIn(text).map((place) => candidateAt(text, place)),
);

/** The candidates that may be orders, and those that would hide one by being a mention around it. */
export const candidatesNearOrders = cachedByContent(({ value: text }: JsonString): Candidate[] => {
  const kept: Candidate[] = [];
  for (const place of placesIn(text, { onlyNearOrders: true }).toReversed()) {
    const isAround = place.part.end > (kept.at(-1)?.part.start ?? Infinity);
    const isWorthReading = isAround || place.lead?.isImperative || mayBeMarked(text, place.part);
    const candidate = isWorthReading && candidateAt(text, place);
    if (candidate && (isAround || mayBeOrder(candidate) || isToolInBrackets(candidate))) {
      kept.push(candidate);
    }
  }
  return kept.reverse();
});

export function mayBeOrder(candidate: Candidate): boolean {
  return candidate.lead ? candidate.lead.isImperative : isTransitionTool(candidate);
}

export function isTransitionTool({ name }: Candidate): boolean {
  return name.startsWith(TRANSITION_PREFIX);
}

/** Whether the text has an order such as "call [look_up]". */
export const callsToolInBrackets = cachedByContent(
  (string: JsonString): boolean =>
    string.value.includes('[') && candidatesNearOrders(string).some(isToolInBrackets),
);

function isToolInBrackets({ wrap, lead }: Candidate): boolean {
  return wrap === 'brackets' && isInvocation(lead);
}

/** Where a candidate stands, with the words that lead up to it. */
interface Place {
  readonly part: Span;
  readonly lead: Lead | undefined;
}

function placesIn(text: string, { onlyNearOrders = false } = {}): Place[] {
  const keywords = spansOf(KEYWORD, text).filter((part) => isFree(text, part));
  const leads = [
    ...keywords.flatMap((keyword) => leadFromVerb(text, keyword) ?? []),
    ...leadsFromSigns(text),
  ];
  const cued = [
    ...wrappedParts(text),
    ...joinedWords(text),
    ...leads.flatMap((lead) => partsAfter(text, lead)),
  ];
  // A label alone, as in "the next step", makes no order.
  const labelled = onlyNearOrders && cued.length === 0 ? [] : keywords;
  const parts = [...cued, ...labelled.flatMap((keyword) => partsAroundLabel(text, keyword))];
  if (parts.length === 0) {
    return [];
  }
  const notProse = spansOf(NOT_PROSE, text);
  const leadTo = new Map(leads.map((lead) => [lead.end, lead]));
  return inOrderOnce(parts)
    .filter((part) => isFree(text, part) && !isInAny(notProse, part.start))
    .map((part) => ({ part, lead: leadTo.get(part.start) }));
}

function candidateAt(text: string, { part, lead }: Place): Candidate {
  return withLateLead(text, readCandidate(text, part, lead));
}

/** Some leads are too common to read on from, so they are sought backwards from a marked name. */
function withLateLead(text: string, candidate: Candidate): Candidate {
  const { part, lead, endsPhrase, name } = candidate;
  if (lead?.isImperative || !endsPhrase || !isMarked(candidate)) {
    return candidate;
  }
  const standsAlone =
    !lead &&
    candidate.isIdentifier &&
    !name.startsWith(TRANSITION_PREFIX) &&
    matchAt(ORDER_END, text, part.end);
  const late =
    leadFromAction(text, part.start) ??
    (standsAlone ? leadFromCondition(text, part.start) : undefined);
  return late ? readCandidate(text, part, late) : candidate;
}

function wrappedParts(text: string): Span[] {
  return spansOf(WRAPPED, text).map(({ start, end }) => ({ start: start + 1, end }));
}

function joinedWords(text: string): Span[] {
  const words: Span[] = [];
  let joint = matchAt(JOINT, text, 0);
  while (joint) {
    const word = wordAt(text, joint.index);
    const isTransition = text.startsWith(TRANSITION_PREFIX, word.start);
    words.push(...(isTransition ? phrasesFrom(text, word.start, MAX_WORDS) : [word]));
    joint = matchAt(JOINT, text, word.end + 1);
  }
  return words;
}

function partsAfter(text: string, lead: Lead): Span[] {
  const most = lead.kind === 'transition' || lead.kind === 'move' ? MAX_WORDS : 1;
  return phrasesFrom(text, lead.end, most);
}

/** The word at `start`, then that word with the next, and so on. */
function phrasesFrom(text: string, start: number, most: number): Span[] {
  return wordsFrom(text, start, 'forward', most).map(({ end }) => ({ start, end }));
}

function partsAroundLabel(text: string, noun: Span): Span[] {
  if (!isLabel(text.slice(noun.start, noun.end))) {
    return [];
  }
  const end = noun.start - 1;
  const before = text[end] === ' ' ? wordsFrom(text, end, 'back', MAX_WORDS) : [];
  const after = wordsFrom(text, noun.end + (text[noun.end] === ':' ? 2 : 1), 'forward', 1);
  return [...before.map(({ start }) => ({ start, end })), ...after];
}

/** The word at `index`, and those that follow it with only a space between. */
function wordsFrom(text: string, index: number, way: 'forward' | 'back', most: number): Span[] {
  const word = wordAt(text, index);
  if (word.start === word.end) {
    return [];
  }
  const [gap, next] =
    way === 'forward' ? [word.end, word.end + 1] : [word.start - 1, word.start - 1];
  return most > 1 && text[gap] === ' ' ? [word, ...wordsFrom(text, next, way, most - 1)] : [word];
}

function isFree(text: string, { start, end }: Span): boolean {
  return !matchAt(GLUED_BEFORE, text, start) && !matchAt(GLUED_AFTER, text, end);
}

function inOrderOnce(parts: Span[]): Span[] {
  return parts
    .sort((first, second) => first.start - second.start || second.end - first.end)
    .filter((part, at) => part.start !== parts[at - 1]?.start || part.end !== parts[at - 1]?.end);
}
