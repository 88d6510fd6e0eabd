import type { Layout } from '../../edits/layout';

/** An escape, or a tab stop with its default or its first choice. Ours never nest. */
const SNIPPET_SYNTAX = /\\([\\$}])|\$\d+|\$\{\d+:([^}]*)\}|\$\{\d+\|([^,|]*)[^}]*\}/g;

/** Gives a snippet that is indented with tabs the file's own indentation, or its single line. */
export function layOutSnippet(snippet: string, layout: Layout): string {
  const spaced = snippet.replaceAll('": ', `"${layout.colon}`);
  return layout.isOneLine
    ? spaced.replace(/,\n\t*/g, layout.comma).replace(/\n\t*/g, '')
    : spaced.replaceAll('\t', layout.indent);
}

/** What a client with snippets would write at `offset`, if every tab stop were left as it is. */
export function snippetAsText(snippet: string, { text, lineEnd }: Layout, offset: number): string {
  const plain = snippet.replace(SNIPPET_SYNTAX, '$1$2$3');
  if (!plain.includes('\n')) {
    return plain;
  }
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  return plain.replaceAll('\n', lineEnd + (/^[ \t]*/.exec(line)?.[0] ?? ''));
}
