import type { Span } from '../../syntax/span';
import type { Lead } from './leads';
import { anyOf, CLOSING_MARKS, containing, LETTER, matchAt, OPENING_MARKS, wordsOf } from './words';

/** Words of a text that may be a name, with all that the text around them says about it. */
export interface Candidate {
  readonly name: string;
  /** Indexes into the text. */
  readonly part: Span;
  readonly wrap: Wrap | undefined;
  /** Whether its spelling is that of no ordinary word: `snake_case`, `camelCase`, `step2`. */
  readonly isIdentifier: boolean;
  /** `name()`, or an identifier with arguments. */
  readonly hasParentheses: boolean;
  readonly lead: Lead | undefined;
  readonly label: Label | undefined;
  /** The word that gives the label, in lower case. */
  readonly noun: string | undefined;
  /** "The state x" rather than "the x state". */
  readonly isLabelFirst: boolean;
  readonly hasArticle: boolean;
  /** Whether the phrase ends after the name and its label. */
  readonly endsPhrase: boolean;
  /** Whether it stands where a value would: `intent = x`. */
  readonly isValue: boolean;
  /** Whether its label "state" may be that of an address. */
  readonly isNearAddress: boolean;
}

export type Wrap = 'brackets' | 'code' | 'quotes' | 'bold';
export type Label = 'state' | 'step' | 'tool' | 'variable';

export const LABEL_LISTS = ['stateNouns', 'stepNouns', 'toolNouns', 'variableNouns'] as const;

const LABELS = new Map<string, Label>([
  ...wordsOf('stateNouns').map((noun) => [noun, 'state'] as const),
  ...wordsOf('stepNouns').map((noun) => [noun, 'step'] as const),
  ...wordsOf('toolNouns').map((noun) => [noun, 'tool'] as const),
  ...wordsOf('variableNouns').map((noun) => [noun, 'variable'] as const),
]);

const WRAPS: readonly (readonly [openers: string, closers: string, wrap: Wrap])[] = [
  ['[', ']', 'brackets'],
  ['`', '`(', 'code'],
  ['"\'“‘„«', '"\'”’“»', 'quotes'],
  ['*', '*', 'bold'],
];

const NOUN = anyOf(...LABEL_LISTS);
const BEFORE = new RegExp(
  `(?<=(?<!${LETTER})(?:(${anyOf('articles')}) )?(?:(${NOUN})(:| called| named)? )?${OPENING_MARKS})`,
  'iy',
);
const AFTER = new RegExp(
  `(\\([^()\\n]{0,120}\\))?${CLOSING_MARKS}(?: (${NOUN})(?!-)\\*{0,2})?` +
    `(?:( {0,3}(?:$|[\\r\\n.,;:!?()|—–→]|- |->)| ${anyOf('phraseEnds')})|)`,
  'iy',
);
const AFTER_COMPARISON = new RegExp(
  `(?<=(?:= ?|\\b${anyOf('comparisons')} |\\bset \\S{1,64} to )${OPENING_MARKS})`,
  'iy',
);
const IDENTIFIER = /^(?=\S+$).*?(?:[^_]_+[^_]|[a-z][A-Z\d])/;
const ADDRESS = containing('addressWords');
const ADDRESS_REACH = 30;

export function isLabel(word: string): boolean {
  return LABELS.has(word.toLowerCase());
}

export function readCandidate(text: string, part: Span, lead: Lead | undefined): Candidate {
  const name = text.slice(part.start, part.end);
  const [, article, nounBefore, link] = matchAt(BEFORE, text, part.start) ?? [];
  const [, parentheses, nounAfter, phraseEnd] = matchAt(AFTER, text, part.end) ?? [];
  const wrap = wrapOf(text, part);
  const isIdentifier = IDENTIFIER.test(name);
  const endsPhrase = phraseEnd !== undefined;

  // In "state your name" and "the state office", the word after "state" is no name.
  const isIntroduced = Boolean(lead ?? link ?? article) && endsPhrase;
  const isLabelFirst =
    !nounAfter && Boolean(nounBefore && (wrap ?? (isIdentifier || isIntroduced)));
  const noun = (isLabelFirst ? nounBefore : nounAfter)?.toLowerCase();
  const label = LABELS.get(noun ?? '');

  return {
    name,
    part,
    wrap,
    isIdentifier,
    hasParentheses: parentheses === '()' || (parentheses !== undefined && isIdentifier),
    lead,
    label,
    noun,
    isLabelFirst,
    hasArticle: article !== undefined,
    endsPhrase,
    isValue: !lead && matchAt(AFTER_COMPARISON, text, part.start) !== null,
    isNearAddress: label === 'state' && !lead && ADDRESS.test(surroundingsOf(text, part)),
  };
}

/** Whether the way it is written sets it apart from the words around it. */
export function isMarked(candidate: Candidate): boolean {
  return candidate.wrap !== undefined || candidate.isIdentifier || candidate.hasParentheses;
}

/** The same, before the candidate is read. It errs only towards yes. */
export function mayBeMarked(text: string, part: Span): boolean {
  return (
    wrapOf(text, part) !== undefined ||
    text[part.end] === '(' ||
    IDENTIFIER.test(text.slice(part.start, part.end))
  );
}

function wrapOf(text: string, { start, end }: Span): Wrap | undefined {
  const [before, after] = [text[start - 1], text[end]];
  return before && after
    ? WRAPS.find(([openers, closers]) => openers.includes(before) && closers.includes(after))?.[2]
    : undefined;
}

function surroundingsOf(text: string, { start, end }: Span): string {
  return text.slice(Math.max(0, start - ADDRESS_REACH), end + ADDRESS_REACH);
}
