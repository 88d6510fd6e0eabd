import type { printParseErrorCode } from 'jsonc-parser';
import type { Span } from './span';

export interface SyntaxProblem {
  readonly span: Span;
  readonly message: string;
  /** After such a problem the parser can only guess which value belongs where. */
  readonly breaksStructure: boolean;
}

type ErrorName = ReturnType<typeof printParseErrorCode>;

const INVALID_ESCAPE = 'This backslash starts no escape. Write it as \\\\.';
const ESCAPED_APOSTROPHE = 'An apostrophe needs no escape in JSON. Remove the backslash.';
const CUT_OFF = 'The text ends inside this string. Close it, or look for a part that was cut off.';
const UNESCAPED_QUOTE = 'The string ends at this quote. Inside text, write a quote as \\".';

/** Faults inside one token. The tree around them is whole. */
const LOCAL_FAULTS: Partial<Record<ErrorName, string>> = {
  InvalidCommentToken: 'JSON has no comments, and the platform refuses them. Remove this one.',
  InvalidUnicode: 'This string has a \\u that is not followed by four hexadecimal digits.',
  InvalidCharacter: 'This string holds a raw tab or other control character. Write a tab as \\t.',
};

const STRUCTURAL_FAULTS: Partial<Record<ErrorName, string>> = {
  InvalidSymbol: 'This is not JSON. Put keys and text in double quotes.',
  InvalidNumberFormat: 'This is not a valid number.',
  UnexpectedEndOfNumber: 'This number is incomplete.',
  PropertyNameExpected: 'A key in double quotes is expected here.',
  ValueExpected: 'A value is expected here.',
  ColonExpected: 'A colon is missing before this.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The JSON ends before this. Look for a bracket that closes too early.',
  UnexpectedEndOfComment: 'This comment is never closed, and JSON has no comments. Remove it.',
  UnexpectedEndOfString: 'This string is not closed on its line. Write a line break as \\n.',
};

/** What chats and other languages leave in a file. Quotes around these would not help. */
const FOREIGN_WORDS: readonly (readonly [RegExp, string])[] = [
  [/^```/, 'This is a Markdown code fence. Remove it, and keep only the JSON inside.'],
  [/^([<=>])\1{6}/, 'This marks a merge conflict. Keep one side, and remove the markers.'],
  [/^(NaN|Infinity)$/, 'JSON has no NaN or Infinity. Write a number, or null.'],
  [/^(True|False|None|undefined)$/, 'JSON does not have this word. Write true, false or null.'],
];

/**
 * Puts a parser error into words, or gives nothing for one that the next will repeat.
 * `lastComma` is where the token before it stands, if that is a comma.
 */
export function explainSyntaxError(
  text: string,
  name: ErrorName,
  span: Span,
  lastComma: number | undefined,
): SyntaxProblem | undefined {
  if (name === 'InvalidEscapeCharacter') {
    return firstInvalidEscape(text, span);
  }
  if (runsOnFromString(text, name, span)) {
    const quote = { start: span.start - 1, end: span.start };
    return { span: quote, message: UNESCAPED_QUOTE, breaksStructure: true };
  }
  const localFault = LOCAL_FAULTS[name];
  if (localFault) {
    return { span, message: localFault, breaksStructure: false };
  }
  const isAtClosingBracket = text[span.start] === '}' || text[span.start] === ']';
  const comma = isAtClosingBracket &&
    lastComma !== undefined && { start: lastComma, end: lastComma + 1 };
  if (comma && name === 'PropertyNameExpected') {
    return undefined;
  }
  if (comma && name === 'ValueExpected') {
    const message = 'JSON allows no comma after the last item. Remove it.';
    return { span: comma, message, breaksStructure: false };
  }
  if (name === 'UnexpectedEndOfString' && span.end === text.length) {
    return { span, message: CUT_OFF, breaksStructure: true };
  }
  const written = name === 'InvalidSymbol' ? text.slice(span.start, span.end) : '';
  const foreign = FOREIGN_WORDS.find(([word]) => word.test(written))?.[1];
  return {
    span,
    message: foreign ?? STRUCTURAL_FAULTS[name] ?? 'This is not valid JSON.',
    breaksStructure: true,
  };
}

function firstInvalidEscape(text: string, string: Span): SyntaxProblem {
  const escapes = [...text.slice(string.start, string.end).matchAll(/\\./gs)];
  const invalid = escapes.find(([escape]) => !/^\\["\\/bfnrtu]/.test(escape));
  const start = string.start + (invalid?.index ?? 0);
  const message = invalid?.[0] === "\\'" ? ESCAPED_APOSTROPHE : INVALID_ESCAPE;
  return { span: { start, end: start + 1 }, message, breaksStructure: false };
}

/** As in `"Say "hello" first"`. Another string or a bracket there would lack only its comma. */
function runsOnFromString(text: string, name: ErrorName, { start }: Span): boolean {
  const isText =
    name === 'InvalidSymbol' ||
    (name === 'CommaExpected' && /^(\d|\{\{)/.test(text.slice(start, start + 2)));
  return isText && text[start - 1] === '"';
}
