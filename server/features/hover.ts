import { hoverAt } from '../../core/features/hover/hover';
import type { ServerCapabilities } from '../lsp';
import { markupFor } from '../markup';
import type { Server } from '../server';

export function register({ connection, documents, configs, client }: Server): ServerCapabilities {
  const { kind, markup } = markupFor(client.textDocument?.hover?.contentFormat);

  connection.onHover(async (params) => {
    const cursor = documents.cursorAt(params);
    if (!cursor) {
      return null;
    }
    const { document, agent, offset } = cursor;
    const { inputs } = configs.of(document.fileUri).config;
    const hover = await hoverAt(document.file.tree, agent, offset, { inputs, markup });
    return hover && { range: document.rangeOf(hover.span), contents: { kind, value: hover.text } };
  });
  return { hoverProvider: true };
}
