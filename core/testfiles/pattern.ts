import type * as Engine from 're2js';
import { isRecord, type JsonValue } from '../syntax/json-node';
import { TEST_KEYS } from './keys';

/** Matching takes time in proportion to the text, times the size of the compiled pattern. */
const MAX_LENGTH = 1000;
const MAX_PROGRAM_SIZE = 5000;

const TOO_LARGE = 'This pattern is too large. Shorten it, or lower its counts of repeats.';

/** The regular expression, if the value is `{ "matches": "…" }` and nothing more. */
export function patternIn(value: JsonValue | undefined): string | undefined {
  const pattern = isRecord(value) && Object.keys(value).length === 1 && value[TEST_KEYS.matches];
  return typeof pattern === 'string' ? pattern : undefined;
}

/** Tells whether a text holds a match anywhere. The pattern must have no fault. */
export function matcherFor(
  pattern: string,
  { ignoresCase = false } = {},
): (text: string) => boolean {
  const { RE2JS } = engine();
  const compiled = RE2JS.compile(pattern, ignoresCase ? RE2JS.CASE_INSENSITIVE : 0);
  return (text) => compiled.test(text);
}

export function faultOfPattern(pattern: string): string | undefined {
  if (pattern === '') {
    return 'An empty pattern matches everything. Write a regular expression.';
  }
  if (pattern.includes('\b')) {
    return 'In JSON, \\b is a backspace. Write \\\\b for the edge of a word.';
  }
  if (pattern.length > MAX_LENGTH) {
    return TOO_LARGE;
  }
  const { RE2JS, RE2JSSyntaxException } = engine();
  try {
    return RE2JS.compile(pattern).programSize() > MAX_PROGRAM_SIZE ? TOO_LARGE : undefined;
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) {
      throw error;
    }
    return /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? "Patterns have RE2's syntax, without lookaround or backreferences. Write this one without them."
      : `This is no regular expression: ${error.getDescription()}.`;
  }
}

/** RE2 never backtracks, so no pattern can hang a run. Only a file that has one loads it. */
function engine(): typeof Engine {
  // eslint-disable-next-line @typescript-eslint/no-require-imports, no-restricted-globals -- `import()` would make every reader of a test file asynchronous.
  return require('re2js') as typeof Engine;
}
