import { onFirstUse } from '../../syntax/cached';
import {
  escapeContent,
  indexOfOffset,
  spanOfPart,
  type JsonString,
} from '../../syntax/json-string';
import type { TextEdit } from '../../syntax/text-edit';

/** A `{{` whose name is being typed. */
export interface OpenPlaceholder {
  /** The name up to the cursor. */
  readonly typed: string;
  /** Where in the string's value the name starts. */
  readonly nameStart: number;
  /** Writes the name, and the closing braces that are missing. */
  readonly editFor: (name: string) => TextEdit;
}

/** How far from the cursor to look. No placeholder is longer. */
const REACH = 256;

const NAME = String.raw`[\p{L}\p{M}\p{N}_./+-]*`;
const innermostOpening = onFirstUse(() => new RegExp(String.raw`\{\{( *)(${NAME})$`, 'u'));
const wordAhead = onFirstUse(() => /^[\p{L}\p{M}\p{N}_]*/u);
const closingAhead = onFirstUse(
  () => new RegExp(String.raw`^(${NAME})(?: *\}\}|\})(?:${NAME} *\})*`, 'u'),
);

export function openPlaceholderAt(string: JsonString, offset: number): OpenPlaceholder | undefined {
  const index = indexOfOffset(string, offset);
  const before = string.value.slice(Math.max(0, index - REACH), index);
  const after = string.value.slice(index, index + REACH);
  const opening = innermostOpening().exec(before);
  if (!opening) {
    return undefined;
  }

  const [, padding = '', typed = ''] = opening;
  const { depth, outside } = nestingOf(before);
  const [closing = '', restOfName = ''] = closingAhead().exec(after) ?? [];
  const braces = closing.split('}').length - 1;
  // In `{"name": {{}` the lone brace closes the example, not the placeholder.
  const present = braces === 1 && /\{[^{}\n]*$/.test(outside) ? 0 : braces;
  const missing = (present === 0 ? padding : '') + '}'.repeat(Math.max(0, 2 * depth - present));

  const nameStart = index - typed.length;
  const restOfWord = wordAhead().exec(after)?.[0] ?? '';
  const editFor = (name: string): TextEdit => {
    // Without braces to end it, the word after the cursor is prose unless it is this very name.
    const rest = closing === '' && typed + restOfWord === name ? restOfWord : restOfName;
    return {
      span: spanOfPart(string, { start: nameStart, end: index + rest.length }),
      text: escapeContent(name) + missing,
    };
  };
  return { typed, nameStart, editFor };
}

/** How many placeholders are open at the end of the text, as two are in `{{current_time_{{`. */
function nestingOf(text: string): { depth: number; outside: string } {
  const opening = innermostOpening().exec(text);
  if (!opening) {
    return { depth: 0, outside: text };
  }
  const { depth, outside } = nestingOf(text.slice(0, opening.index));
  return { depth: depth + 1, outside };
}
