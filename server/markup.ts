import { MARKDOWN, PLAIN_TEXT, type Markup } from '../core/features/output/markup';
import { MarkupKind } from './lsp';

/** The client's favourite among the formats that it lists. One that lists none gets plain text. */
export function markupFor(formats: readonly MarkupKind[] | undefined): {
  kind: MarkupKind;
  markup: Markup;
} {
  return formats?.[0] === MarkupKind.Markdown
    ? { kind: MarkupKind.Markdown, markup: MARKDOWN }
    : { kind: MarkupKind.PlainText, markup: PLAIN_TEXT };
}
