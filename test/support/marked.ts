import { readAgentFile } from '../../core/dialects/agent-file';

/** A document as text. An object is written as an editor would format it. */
export function textOf(source) {
  return typeof source === 'string' ? source : JSON.stringify(source, null, 2);
}

/** Reads a document in which `$0` marks the cursor. */
export function withCursor(source) {
  const marked = textOf(source);
  const offset = marked.indexOf('$0');
  if (offset < 0) {
    throw new Error('The document has no $0.');
  }
  const text = marked.replace('$0', '');
  const file = readAgentFile(text);
  return { text, offset, file, agent: file.agent };
}

export function textAt(text, span) {
  return text.slice(span.start, span.end);
}

/** The text with «marks» around each span. */
export function markSpans(text, spans) {
  return spans
    .toSorted((first, second) => second.start - first.start)
    .reduce(
      (marked, { start, end }) =>
        `${marked.slice(0, start)}«${marked.slice(start, end)}»${marked.slice(end)}`,
      text,
    );
}
