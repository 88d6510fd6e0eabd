import { cachedByContent } from '../../syntax/cached';
import type { JsonString } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import type { Candidate } from './cues';
import { headingOver } from './outline';
import {
  clausesOf,
  forbids,
  isAside,
  isCondition,
  narrates,
  normalize,
  sentenceAround,
  withoutCases,
  withoutRemarks,
} from './sentence';
import {
  anyOf,
  CLOSING_MARKS,
  containing,
  isInAny,
  LETTER,
  OPENING_MARKS,
  spansOf,
  type WordList,
} from './words';

/** What a sentence does with a name. Whatever is not plainly an order counts as a description. */
export type Mood = 'order' | 'prohibition' | 'description' | 'speech';

const QUOTATION = new RegExp(
  [
    '"[^"\\n]*"',
    '„[^„“"\\n]*[“"]',
    '“[^“”\\n]*”',
    '«[^«»\\n]*»',
    `(?<!${LETTER})['‘](?:[^'‘’\\n]|(?<=${LETTER})['’](?=${LETTER})){1,400}['’](?!${LETTER})`,
  ].join('|'),
  'g',
);

const TRAILING_URGINGS = new RegExp(`(?<!${LETTER})(?:${anyOf('urgings')} ){1,5}$`);
const TRAILING_MARKS = new RegExp(`${OPENING_MARKS}$`);
const CONTRAST = new RegExp(`^(?:${anyOf('connectors')} )?${anyOf('contrasts')} $`);
const ENDS_IN_CONNECTOR = endingIn('connectors');
const ENDS_IN_CONSEQUENCE = endingIn('consequences');
const ENDS_IN_SUBJECT = endingIn('subjects', 'conditions', 'prohibitions', 'narration');
const ENDS_IN_PROHIBITION = new RegExp(
  `${containing('prohibitions').source}(?: ever| under any \\w+)?$`,
);
const LIST_GOES_ON = /\b(?:n?or|oder|ni|o)\b/;
const STARTS_WITH_PREDICATE = new RegExp(
  `^(?:\\(\\))?${CLOSING_MARKS}(?: ${anyOf('stateNouns', 'toolNouns')})? ${anyOf('predicates')}`,
);
const NEXT_THOUGHT = new RegExp(`${containing('connectors', 'conditions').source}| to | with `);

const moodsIn = cachedByContent<JsonString, Map<Candidate, Mood>>(() => new Map());
const quotationsIn = cachedByContent(({ value }: JsonString) => spansOf(QUOTATION, value));

export function moodOf(string: JsonString, candidate: Candidate): Mood {
  const known = moodsIn(string);
  const mood = known.get(candidate) ?? readMood(string, candidate);
  known.set(candidate, mood);
  return mood;
}

function readMood(string: JsonString, { lead, part, endsPhrase }: Candidate): Mood {
  const text = string.value;
  // Without a lead the name may be its own verb: "If so, transition_to_x."
  const phrase: Span = { start: lead?.start ?? part.start, end: part.end };
  if (lead && isInAny(quotationsIn(string), lead.start)) {
    return 'speech';
  }
  const sentence = sentenceAround(text, phrase);
  const written = text.slice(sentence.start, phrase.start).replace(TRAILING_MARKS, '');
  const before = withoutRemarks(normalize(written));
  const after = normalize(text.slice(phrase.end, sentence.end));
  const clauses = clausesOf(before);

  // German negates after the verb: "Rufe x nicht auf."
  const ownClause = text.slice(phrase.start, part.start) + firstThoughtOf(after);
  const isContrasted = CONTRAST.test(clauses.at(-1) ?? '') || followsProhibition(before, after);
  if ((!isContrasted && clauses.some(forbids)) || forbids(normalize(ownClause))) {
    return 'prohibition';
  }
  const isOrder =
    (lead ? lead.isImperative : endsPhrase && clauses.some((clause) => clause !== '')) &&
    (lead?.kind === 'arrow' || opensCommand(written, after)) &&
    !clauses.some(narrates) &&
    !STARTS_WITH_PREDICATE.test(after) &&
    !after.endsWith('?') &&
    !isAside(`${before} ${withoutCases(after)}`) &&
    !headingOver(string, part.start)?.withholdsOrders;
  return isOrder ? 'order' : 'description';
}

/** "Do not wait, call x" gives an order. In "Do not wait, call x or guess" the list goes on. */
function followsProhibition(before: string, after: string): boolean {
  const clauses = clausesOf(before);
  const [earlier = '', own = ''] = clauses.slice(-2);
  const isNewClause = own.replace(TRAILING_URGINGS, '') === '' && !/[:(][^,—–-]*$/.test(before);
  const isWhole = forbids(earlier) && !ENDS_IN_PROHIBITION.test(earlier.trimEnd());
  return isNewClause && isWhole && !clauses.slice(0, -2).some(forbids) && !LIST_GOES_ON.test(after);
}

/** Whether a verb that follows `written` has no subject, and so is addressed to the model. */
function opensCommand(written: string, after: string): boolean {
  const clause = unurgedLastClause(written);
  if (clause === '') {
    return true;
  }
  if (unurgedLastClause(written.slice(written.lastIndexOf('\n') + 1)) === '') {
    return !ENDS_IN_SUBJECT.test(clause);
  }
  if (!isCondition(clause)) {
    return ENDS_IN_CONNECTOR.test(clause);
  }
  if (ENDS_IN_CONSEQUENCE.test(clause)) {
    return true;
  }
  // People leave out the comma after a condition. If one follows, the verb is in the condition.
  return !after.includes(',') && !ENDS_IN_SUBJECT.test(clause) && !ENDS_IN_CONNECTOR.test(clause);
}

function unurgedLastClause(written: string): string {
  return (clausesOf(normalize(written)).at(-1) ?? '').replace(TRAILING_URGINGS, '');
}

function firstThoughtOf(after: string): string {
  return ` ${clausesOf(after.replace('()', ''))[0]?.split(NEXT_THOUGHT)[0] ?? ''}`;
}

function endingIn(...lists: WordList[]): RegExp {
  return new RegExp(`${containing(...lists).source} $`);
}
