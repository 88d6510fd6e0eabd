import {
  SymbolKind,
  type DocumentSymbol,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { outlineOf, type OutlineItem } from '../../core/features/outline';
import type { ServedDocument } from '../served-document';
import type { Server } from '../server';

const SYMBOL_KINDS = { state: SymbolKind.Class, edge: SymbolKind.Event, tool: SymbolKind.Function };

export function register({ connection, documents }: Server): ServerCapabilities {
  connection.onDocumentSymbol(({ textDocument }) => {
    const document = documents.get(textDocument.uri);
    const agent = document?.isPrompt ? undefined : document?.file.agent;
    return document && agent && outlineOf(agent).map((item) => toSymbol(document, item));
  });
  return { documentSymbolProvider: { label: 'Agent' } };
}

function toSymbol(document: ServedDocument, item: OutlineItem): DocumentSymbol {
  return {
    name: item.name,
    detail: item.detail,
    kind: SYMBOL_KINDS[item.kind],
    range: document.rangeOf(item.span),
    selectionRange: document.rangeOf(item.nameSpan),
    children: item.children.map((child) => toSymbol(document, child)),
  };
}
