import { compareSpans, type Span } from './span';

export interface TextEdit {
  readonly span: Span;
  readonly text: string;
}

/** Applies edits that refer to the same text and do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copiedUpTo = 0;
  for (const edit of edits.toSorted((first, second) => compareSpans(first.span, second.span))) {
    if (edit.span.start < copiedUpTo) {
      throw new Error(`Edits overlap at offset ${edit.span.start}.`);
    }
    result += text.slice(copiedUpTo, edit.span.start) + edit.text;
    copiedUpTo = edit.span.end;
  }
  return result + text.slice(copiedUpTo);
}
