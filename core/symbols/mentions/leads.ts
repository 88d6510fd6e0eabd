import type { Span } from '../../syntax/span';
import {
  anyOf,
  containing,
  LETTER,
  matchAt,
  OPENING_MARKS,
  spansOf,
  wordsOf,
  type WordList,
} from './words';

/** The words that lead up to a name: "go back to the", "call", "->". */
export interface Lead {
  readonly kind: LeadKind;
  /** Where the verb or the arrow starts. */
  readonly start: number;
  /** Where the name starts. */
  readonly end: number;
  /** Whether the verb has the form of an order. Its sentence decides whether it is one. */
  readonly isImperative: boolean;
}

export type LeadKind =
  | 'transition'
  | 'move'
  | 'handOver'
  | 'arrow'
  | 'call'
  | 'use'
  /** "Book it using". */
  | 'means'
  | 'store'
  /** `{{previous_agent_state}} is`. */
  | 'stateTest';

export const VERB_LISTS = [
  ['transition', 'transition', true],
  ['move', 'move', true],
  ['handOver', 'handOver', true],
  ['call', 'call', true],
  ['use', 'use', true],
  ['store', 'store', true],
  ['transitionTold', 'transition', false],
  ['moveTold', 'move', false],
  ['callTold', 'use', false],
] as const satisfies readonly (readonly [WordList, LeadKind, isImperative: boolean])[];

const VERBS = new Map(
  VERB_LISTS.flatMap(([list, kind, isImperative]) =>
    wordsOf(list).map((verb) => [verb, { kind, isImperative }] as const),
  ),
);

// V8 writes out up to three optional repeats, which makes these patterns slow to compile.
const GAP = '[*]{0,4}:?[ \\t]{1,5}';
const FILLERS = `(?:${GAP}${anyOf('fillers')}){0,4}`;
const ARTICLE = `(?:${GAP}${anyOf('articles')})?`;
const NOUN = `(?:${GAP}${anyOf('stateNouns', 'stepNouns', 'toolNouns', 'variableNouns')}(?: called| named)?)?`;
const NAME_START = `${OPENING_MARKS}(?=${LETTER})`;

const TO_DESTINATION = sticky(`${FILLERS}${GAP}${anyOf('directions')}${ARTICLE}${NOUN}${GAP}`);
// Spanish calls "a" someone, and a value is stored "as" or "in" a variable.
const TO_OBJECT = sticky(`${FILLERS}(?: al?(?= ))?${ARTICLE}${NOUN}${GAP}`);
const TO_STORE = sticky(`${FILLERS}(?: (?:as|in)(?= ))?${ARTICLE}${NOUN}${GAP}`);
const AFTER_ARROW = sticky(`${ARTICLE}${NOUN}[ \\t]{0,3}`);
const AFTER_STATE_VARIABLE = sticky(` ?(?:${anyOf('comparisons')}|[!=]?=) ?`);

// Read backwards from a name, since "with" is far too common to read on from.
const ACTION_AND_MEANS = new RegExp(
  `(?<=(?<!${LETTER})(${anyOf('actions', 'errands')}( [\\w '’{}-]{1,80}) ${anyOf('means')}${ARTICLE}${NOUN} [\`*"']{0,4}))`,
  'iy',
);
const SENTENCE_START = '(?:^|[.!?;\\n])[-*•\\d.) ]{0,8}';
const MEANS_FIRST = new RegExp(
  `(?<=${SENTENCE_START}(${anyOf('means')}${ARTICLE}${NOUN} [\`*"']{0,4}))` +
    `${LETTER}+[\`*"']{0,4}${NOUN}, ${anyOf('actions', 'errands')}`,
  'iy',
);
/** "If no:" and "Otherwise,", at the start of a sentence. */
const CONDITION_BEFORE = new RegExp(
  `(?<=${SENTENCE_START}(?:${anyOf('conditions')} [^.!?;:,\\n]{1,80}|${anyOf('branches')})\\*{0,2}([:,]\\*{0,2} [\`*"']{0,4}))`,
  'iy',
);
const SECOND_CLAUSE = containing('conditions', 'predicates', 'narration', 'asides', 'relatives');
/** "The visit booked with x", unlike "the agreed visit". */
const PARTICIPLE = new RegExp(
  `(?<!${anyOf('articles')}) (?:\\w+ed\\b|${anyOf('participles')})`,
  'i',
);

const SIGNS = /->|=>|[→⇒➔➜➡]\uFE0F?|_agent_state ?\}\}/g;

/** The lead that starts with the word at `verb`, if that is a verb and a name may follow it. */
export function leadFromVerb(text: string, verb: Span): Lead | undefined {
  const form = VERBS.get(text.slice(verb.start, verb.end).toLowerCase());
  const rest = form && matchAt(restPatternOf(form.kind), text, verb.end);
  if (!rest) {
    return undefined;
  }
  // Spreading `form` would give leads many hidden classes, and slow down all that reads them.
  const { kind, isImperative } = form;
  return { kind, start: verb.start, end: verb.end + rest[0].length, isImperative };
}

/** The leads that are no verbs. */
export function leadsFromSigns(text: string): Lead[] {
  return spansOf(SIGNS, text).flatMap(({ start, end }) => {
    const isArrow = text[end - 1] !== '}';
    const rest = matchAt(isArrow ? AFTER_ARROW : AFTER_STATE_VARIABLE, text, end);
    const kind = isArrow ? 'arrow' : 'stateTest';
    return rest ? { kind, start, end: end + rest[0].length, isImperative: isArrow } : [];
  });
}

/** The lead to a name that is the means of an action: "book it using x" or "using x, book it". */
export function leadFromAction(text: string, nameStart: number): Lead | undefined {
  const match = matchAt(ACTION_AND_MEANS, text, nameStart) ?? matchAt(MEANS_FIRST, text, nameStart);
  const [, words, object = ''] = match ?? [];
  return words && !SECOND_CLAUSE.test(object) && !PARTICIPLE.test(object)
    ? { kind: 'means', start: nameStart - words.length, end: nameStart, isImperative: true }
    : undefined;
}

/** A name that is all that follows a condition is an order, just as it is after an arrow. */
export function leadFromCondition(text: string, nameStart: number): Lead | undefined {
  const sign = matchAt(CONDITION_BEFORE, text, nameStart)?.[1];
  return sign === undefined
    ? undefined
    : { kind: 'arrow', start: nameStart - sign.length, end: nameStart, isImperative: true };
}

/** Whether the lead is a verb of going somewhere. */
export function isMovement(lead: Lead | undefined): boolean {
  return lead?.kind === 'transition' || lead?.kind === 'move' || lead?.kind === 'handOver';
}

export function isInvocation(lead: Lead | undefined): boolean {
  return lead?.kind === 'call' || lead?.kind === 'use' || lead?.kind === 'means';
}

function restPatternOf(kind: LeadKind): RegExp {
  if (kind === 'store') {
    return TO_STORE;
  }
  return kind === 'call' || kind === 'use' ? TO_OBJECT : TO_DESTINATION;
}

function sticky(upToName: string): RegExp {
  return new RegExp(upToName + NAME_START, 'iy');
}
