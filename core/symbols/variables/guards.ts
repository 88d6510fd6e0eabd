import { cachedByContent } from '../../syntax/cached';
import type { JsonString } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';

/**
 * Why the author expects a variable to be unset where it is written: the text tests whether it is
 * set, warns that it may not be, or names it as the place to store an answer.
 */
export type Guard = 'test' | 'caution' | 'store';

/** Words that must stand just before the variable, just after it, or both. */
interface Phrase {
  readonly guard: Guard;
  readonly before?: RegExp;
  readonly after?: RegExp;
}

/** How far the words around a variable are read. It keeps a line of many variables linear. */
const REACH = 100;

// The phrases lean towards finding a guard: that costs a finding, while a miss is a false alarm.
// Besides English they know the German and Spanish that real prompts are written in.
const IF = anyOf(
  'if|when|whenever|unless|whether|once|until|in case|as long as|provided',
  'wenn|falls|sofern|ob|si|cuando',
);
const ABSENT = anyOf(
  'un(?:known|set|defined|filled|resolved)|empty|blank|missing|absent|null|placeholders?|braces',
  'unbekannt|leer|fehlt|vac[ií][oa]|desconocid[oa]|falta',
);
const PRESENT = anyOf(
  'known|set|available|defined|filled|resolved|specified|provided|given|present|exists?|populated',
  'collected|captured|supplied|passed|on file|values?|replaced|substituted|anything|something',
  'none|unavailable|brackets|literal(?:ly)?',
  'bekannt|gesetzt|vorhanden|verfügbar|conocid[oa]|definid[oa]|disponible|existe|valor',
);
const PRESENCE = `(?:${ABSENT}|${PRESENT})`;
const HAVE = anyOf('have|has|know|knows|got|lack|no|missing|value|hast|kennst|tienes|conoces|hay');
const STORE = anyOf(
  '(?:stor|sav|captur|not)(?:e|es|ed|ing)|(?:record|collect|extract|assign|remember)(?:s|ed|ing)?',
  'speicher[a-z]*|guard[a-z]+|almacen[a-z]+',
);
/** These have other senses, so they count only with a short object. */
const PUT = anyOf('put|place|keep|log|write|pass|goes');
const INTO = anyOf('as|in|into|to|under|als|unter|en|como');
const FILL = anyOf(
  'set|fill(?: in)?|populate|update|collect|capture|extract|store|save|gather|obtain|becomes',
);
const ASK = anyOf('ask|collect|get');
const CALLER = '(?:them|the (?:caller|user|customer|patient|client))';

const WORD = "[a-zà-ÿ']+ ";
const CLAUSE = '[^.!?;,:\\n]*';
const SENTENCE = '[^.!?;\\n]*';
const QUOTE = '["\'`*]*';
const VARIABLE = '\\{\\{[^{}]*\\}\\}';
const LATER_VARIABLES = new RegExp(`^(?:${QUOTE},? (?:and |or )?${QUOTE}${VARIABLE})*${QUOTE}`);
const EARLIER_VARIABLES = `(?:${QUOTE}${VARIABLE}${QUOTE},? (?:and |or )?)*${QUOTE}`;
const THE_VARIABLE = '(?:(?:the|their|a|der|die|la) )?(?:dynamic )?(?:(?:variable|field)s?:? )?';
const ASIDE = `[\\s.,;(\\[–—-]*(?:only )?`;
const IT_IS = `(?:(?:it|this|that|one|they|es|está)(?:'s)? )?(?:(?:is|are|was|not|isn't|already|still|nicht) )*`;

const PROSE_PHRASES: readonly Phrase[] = [
  // If {{x}} is known.
  phrase('test', `${IF}${CLAUSE}${EARLIER_VARIABLES}`, `${CLAUSE}${PRESENCE}`),
  // If you already have {{x}}.
  phrase('test', `${IF}${CLAUSE}${HAVE} (?:${WORD}){0,3}${EARLIER_VARIABLES}`, ''),
  // If known, use {{x}}.
  phrase('test', `${IF} (?:not |already )?${PRESENCE}${SENTENCE}`, ''),
  // If we have an address on file ({{x}}).
  phrase('test', `${IF}${CLAUSE}(?:${HAVE}|${PRESENCE})${CLAUSE}\\(${QUOTE}`, ''),
  // Address (may be empty): {{x}}. Address, if any: {{x}}.
  phrase('caution', `(?:(?:may|might|can|could) be ${ABSENT}|${IF} any)\\)?: ?${QUOTE}`, ''),
  // Do not mention {{x}} yet.
  phrase('caution', `\\b(?:not|don't|never)\\b${CLAUSE}`, `${CLAUSE}\\byet\\b`),
  // {{x}} (if known). {{x}}, if any.
  phrase(
    'test',
    '',
    `${ASIDE}${IF} (?:${IT_IS}${PRESENCE}|any\\b(?! [a-z])|(?:you|we) have (?:it|one)\\b)`,
  ),
  // Name: {{x}}. If the name is empty, ask.
  phrase('test', '', `${ASIDE}${IF} (?:${WORD}){1,5}(?:${ABSENT}|not (?:known|set)\\b)`),
  // {{x}} may be empty. {{x}} is not set yet.
  phrase(
    'caution',
    '',
    `[ ,(]*(?:which |it |this )?(?:may|might|can|could|(?:is|are)(?: not|n't| still)) (?:${WORD}){0,2}${PRESENCE}`,
  ),
  // {{x}} is unknown. {{x}} == "".
  phrase('caution', '', ` ?(?:[!=]=*|is(?: not)?|are|equals) ?(?:""|''|${ABSENT})`),
  // Save the answer as {{x}}. In "our store in {{city}}" it is a noun.
  phrase(
    'store',
    `(?<!\\b(?:the|our|a|your|their) )${STORE}${SENTENCE}${INTO} ${THE_VARIABLE}${EARLIER_VARIABLES}`,
    '',
  ),
  // Put their answer in {{x}}.
  phrase('store', `${PUT} (?:${WORD}){0,3}${INTO} ${THE_VARIABLE}${EARLIER_VARIABLES}`, ''),
  // Set {{x}} to yes.
  phrase('store', `${FILL}:? ${THE_VARIABLE}${EARLIER_VARIABLES}`, ''),
  // Ask the caller for their {{x}}.
  phrase('store', `${ASK} (?:${WORD}){0,2}for (?:the|their|his|her|an?) ${EARLIER_VARIABLES}`, ''),
  // Ask the caller for {{x}}. Get their {{x}}. A bare "ask for {{x}}" may be asking for a person.
  phrase('store', `(?:\\bask ${CALLER} for|\\bget (?:their|his|her)) ${EARLIER_VARIABLES}`, ''),
  // Pass {{x}} when you transition.
  phrase(
    'store',
    `\\bpass ${EARLIER_VARIABLES}`,
    ` (?:when|as|with|on) (?:${WORD}){0,2}transition`,
  ),
  // Ask for the date -> {{x}}. Ask for the date ({{x}}).
  phrase('store', `${ASK}(?! if| whether)[^\\n]*(?:(?:->|=>|→) ?|\\()${QUOTE}`, ''),
  // "At once" -> {{x}} = high. After an "if" the sign compares.
  phrase(
    'store',
    `(?:^[^a-z]*|(?:->|=>|→|:|\\b(?:then|and|so|mark|make))[ *]*|${IF}[^,]*, )${QUOTE}`,
    ' ?(?::?=(?!=)|←|<-)',
  ),
  // {{x}} will hold their answer.
  phrase('store', '', ' (?:will|should) (?:hold|store|be (?:set|filled|collected))\\b'),
];

const LIST_ITEM = /^\s*(?:[-*•+]|\d{1,3}[.)])\s/;
/** "Collect:", "## Variables to extract". What has been collected is another matter. */
const COLLECTING_HEADING = new RegExp(
  `(?:^\\W*|\\bto )${anyOf('collect|extract|gather|capture|obtain|ask for|erfassen|recopilar?')}`,
  'i',
);
const LIST_REACH = 1000;

const CODE_PHRASES: readonly Phrase[] = [
  { guard: 'test', before: /(?:!|\btypeof|\bif\s*\()\s*$/ },
  { guard: 'test', after: /^\s*(?:\?|\|\||&&|[!=]=)/ },
  { guard: 'store', after: /^\s*=/ },
];

/** The guard that the words around a `{{variable}}`, or the operators around a `dv.name`, put on it. */
export function guardAt(string: JsonString, span: Span, isInCode: boolean): Guard | undefined {
  const guards = guardsIn(string);
  if (!guards.has(span.start)) {
    const { value } = string;
    const guard = isInCode
      ? guardAmong(surroundingsOf(value, span), CODE_PHRASES)
      : guardInProse(value, span);
    guards.set(span.start, guard);
  }
  return guards.get(span.start);
}

/** Whether two `{{variables}}` have the same guard. Mostly the same words stand around both. */
export function haveSameGuard(first: PlaceInString, second: PlaceInString): boolean {
  return (
    wordsAround(first) === wordsAround(second) ||
    guardAt(first.string, first.span, false) === guardAt(second.string, second.span, false)
  );
}

interface PlaceInString {
  readonly string: JsonString;
  readonly span: Span;
}

/** All that `guardInProse` goes by. */
function wordsAround({ string: { value }, span }: PlaceInString): string {
  return JSON.stringify([surroundingsOf(value, span), isListedToCollect(value, span)]);
}

/** Filled as needed: most uses have a value, and nobody asks about those. */
const guardsIn = cachedByContent<JsonString, Map<number, Guard | undefined>>(() => new Map());

function guardInProse(text: string, span: Span): Guard | undefined {
  const { line, rest } = surroundingsOf(text, span);
  const guard = guardAmong({ line, rest: rest.replace(LATER_VARIABLES, '') }, PROSE_PHRASES);
  return guard ?? (isListedToCollect(text, span) ? 'store' : undefined);
}

/** What stands before a variable on its line, and what follows it. */
interface Surroundings {
  readonly line: string;
  readonly rest: string;
}

function surroundingsOf(text: string, { start, end }: Span): Surroundings {
  const lead = text.slice(Math.max(0, start - REACH), start);
  return {
    line: lead.slice(lead.lastIndexOf('\n') + 1).toLowerCase(),
    rest: text.slice(end, end + REACH).toLowerCase(),
  };
}

function guardAmong({ line, rest }: Surroundings, phrases: readonly Phrase[]): Guard | undefined {
  return phrases.find(
    ({ before, after }) => (before?.test(line) ?? true) && (after?.test(rest) ?? true),
  )?.guard;
}

/** Whether the variable is an item, or an item's value, in a list of things to collect. */
function isListedToCollect(text: string, { start }: Span): boolean {
  const lines = text.slice(Math.max(0, start - LIST_REACH), start).split('\n');
  const item = lines.at(-1) ?? '';
  if (!LIST_ITEM.test(item) || !/(?:^|[:=(–—-])[\s"'`*]*$/.test(item.replace(LIST_ITEM, ''))) {
    return false;
  }
  const heading = lines.findLast((line) => line.trim() !== '' && !LIST_ITEM.test(line));
  return COLLECTING_HEADING.test(heading ?? '');
}

function phrase(guard: Guard, before: string, after: string): Phrase {
  return {
    guard,
    before: before ? new RegExp(`${before}$`) : undefined,
    after: after ? new RegExp(`^${after}`) : undefined,
  };
}

function anyOf(...alternatives: string[]): string {
  return `\\b(?:${alternatives.join('|')})\\b`;
}
