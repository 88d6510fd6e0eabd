import type { Span } from '../syntax/span';

/**
 * Why the author expects a variable to be unset where it is written: the text tests whether it is
 * set, or names it as the place to store an answer.
 */
export type Guard = 'test' | 'store';

/** How far the words around a variable are read. It keeps a line of many variables linear. */
const REACH = 100;

/** Stands for the variable in the patterns below, and `OTHER` for any variable near it. */
const HERE = '\uE000';
const OTHER = '\uE001';

// The patterns lean towards finding a guard: that costs a finding, while a miss is a false alarm.
// Besides English they know the German and Spanish that real prompts are written in.
const IF = anyOf(
  'if|when|whenever|unless|whether|once|until|in case|as long as|provided',
  'wenn|falls|sofern|ob',
  'si|cuando',
);
const PRESENCE = anyOf(
  '(?:un)?(?:known|set|available|defined|filled|resolved|specified)|provided|given|present',
  '(?:non-?)?empty|blank|missing|absent|null|none|exists?|populated|collected|captured|supplied',
  'passed|on file|values?|placeholders?|braces|brackets|literal(?:ly)?|replaced|substituted',
  '(?:un)?bekannt|gesetzt|leer|vorhanden|fehlt|verfügbar',
  'vac[ií][oa]|(?:des)?conocid[oa]|definid[oa]|disponible|existe|falta|valor',
);
const HAVE = anyOf('have|has|know|knows|got|lack|no|missing|hast|kennst|tienes|conoces|hay');
const STORE = anyOf(
  '(?:stor|sav|captur|not)(?:e|es|ed|ing)|(?:record|collect|extract|assign|remember)(?:s|ed|ing)?',
  'put|keep|log|write|pass|goes|speicher\\p{L}*|guard\\p{L}+|almacen\\p{L}+',
);
const INTO = anyOf('as|in|into|to|under|als|unter|en|como');
const FILL = anyOf(
  'set|fill(?: in)?|populate|update|collect|capture|extract|store|save|gather|obtain',
);
const ASK_FOR = anyOf('ask (?:\\p{L}+ ){0,2}for (?:the|their|his|her|a|an)');

/** Words within one clause, and within one sentence. */
const CLAUSE = '[^.!?;,:\\n]*';
const SENTENCE = '[^.!?;\\n]*';
const QUOTE = '["\'`*]*';
const MORE_VARIABLES = `(?:${QUOTE},? (?:and |or )?${QUOTE}${OTHER})*${QUOTE}`;
const EARLIER_VARIABLES = `(?:${QUOTE}${OTHER}${QUOTE},? (?:and |or )?)*${QUOTE}`;
const THE_VARIABLE = '(?:(?:the|a|der|die|la) )?(?:dynamic )?(?:(?:variable|field)s?:? )?';

const TESTS = [
  // If {{x}} is known.
  `${IF}${CLAUSE}${EARLIER_VARIABLES}${HERE}${MORE_VARIABLES}${CLAUSE}${PRESENCE}`,
  // If you already have {{x}}.
  `${IF}${CLAUSE}${HAVE} (?:\\p{L}+ ){0,3}${EARLIER_VARIABLES}${HERE}`,
  // If known, use {{x}}.
  `${IF} (?:not |already )?${PRESENCE}${SENTENCE}${HERE}`,
  // {{x}} (if known). Name: {{x}}. If that is empty, ask.
  `${HERE}${MORE_VARIABLES}[\\s.,;(\\[–—-]*(?:only )?${IF} (?:any\\b(?! \\p{L})|(?:\\p{L}+(?:'\\p{L}+)? ){0,4}${PRESENCE})`,
  // {{x}} may be empty. {{x}} is not set yet.
  `${HERE}${MORE_VARIABLES}[ ,(]*(?:which |it |this )?(?:may|might|can|could|(?:is|are)(?: not|n't| still)) (?:\\p{L}+ ){0,2}${PRESENCE}`,
  `${HERE}${MORE_VARIABLES} (?:is|are) (?:unset|empty|blank|missing|unknown)\\b`,
  // {{x}} == "".
  `${HERE}${QUOTE} ?(?:[!=]=*|is(?: not)?|equals) ?(?:""|''|null\\b)`,
];

const STORES = [
  // Save the answer as {{x}}. "Our store in {{city}}" is a noun.
  `(?<!\\b(?:the|our|a|your|their) )${STORE}${SENTENCE}${INTO} ${THE_VARIABLE}${EARLIER_VARIABLES}${HERE}`,
  // Set {{x}} to yes. Ask for their {{x}}.
  `(?:${FILL}|${ASK_FOR}):? (?:their )?${THE_VARIABLE}${EARLIER_VARIABLES}${HERE}`,
  // Ask for the date -> {{x}}. Ask for the date ({{x}}).
  `${anyOf('ask|collect|get')}[^\\n]*(?:(?:->|=>|→) ?|\\()${QUOTE}${HERE}`,
];

const TEST_PATTERN = new RegExp(TESTS.join('|'), 'iu');
const STORE_PATTERN = new RegExp(STORES.join('|'), 'iu');

/** The guard that the words around a `{{variable}}` put on it. */
export function guardInProse(text: string, { start, end }: Span): Guard | undefined {
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(end, end + REACH);
  const passage = `${before}${HERE}${after}`.replace(/\{\{[^{}\uE000]*\}\}/g, OTHER);
  if (TEST_PATTERN.test(passage)) {
    return 'test';
  }
  return STORE_PATTERN.test(passage) ? 'store' : undefined;
}

/** The guard that the operators around a `dv.name` put on it. */
export function guardInCode(code: string, { start, end }: Span): Guard | undefined {
  const before = code.slice(Math.max(0, start - REACH), start);
  const after = code.slice(end, end + REACH);
  if (/(?:!|\btypeof|\bif\s*\()\s*$/.test(before) || /^\s*(?:\?|\|\||&&|[!=]=)/.test(after)) {
    return 'test';
  }
  return /^\s*=/.test(after) ? 'store' : undefined;
}

function anyOf(...alternatives: string[]): string {
  return `\\b(?:${alternatives.join('|')})\\b`;
}
