import { outlineOf, type OutlineItem } from '../../core/features/navigation/outline';
import {
  SymbolKind,
  type DocumentSymbol,
  type ServerCapabilities,
  type SymbolInformation,
} from '../lsp';
import type { ServedDocument } from '../served-document';
import type { Server } from '../server';
import { symbolKindFor } from '../supported-kinds';

const SYMBOL_KINDS = {
  state: SymbolKind.Class,
  edge: SymbolKind.Event,
  tool: SymbolKind.Function,
  component: SymbolKind.Module,
};

export function register({ connection, documents, client }: Server): ServerCapabilities {
  const abilities = client.textDocument?.documentSymbol;

  const toSymbol = (document: ServedDocument, item: OutlineItem): DocumentSymbol => ({
    name: item.name,
    detail: item.detail,
    kind: symbolKindFor(abilities?.symbolKind, SYMBOL_KINDS[item.kind]),
    range: document.rangeOf(item.span),
    selectionRange: document.rangeOf(item.nameSpan),
    children: item.children.map((child) => toSymbol(document, child)),
  });

  connection.onDocumentSymbol(({ textDocument: { uri } }) => {
    const document = documents.get(uri);
    const agent = document?.file.agent;
    if (!agent || document.isPrompt) {
      return null;
    }
    const symbols = outlineOf(agent).map((item) => toSymbol(document, item));
    return abilities?.hierarchicalDocumentSymbolSupport ? symbols : flatten(uri, symbols);
  });
  return { documentSymbolProvider: abilities?.labelSupport ? { label: 'Agent' } : true };
}

function flatten(
  uri: string,
  symbols: readonly DocumentSymbol[],
  containerName?: string,
): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flatten(uri, children, name),
  ]);
}
