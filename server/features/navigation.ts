import { DocumentHighlightKind, type ServerCapabilities } from 'vscode-languageserver/node';
import { definitionsAt, relatedOccurrences } from '../../core/features/navigation';
import type { Server } from '../server';

export function register({ connection, documents }: Server): ServerCapabilities {
  connection.onDefinition((params) => {
    const cursor = documents.cursorAt(params);
    return (
      cursor &&
      definitionsAt(cursor.agent, cursor.offset).map(({ span }) => cursor.document.locationOf(span))
    );
  });

  connection.onReferences((params) => {
    const cursor = documents.cursorAt(params);
    if (!cursor) {
      return null;
    }
    return relatedOccurrences(cursor.agent, cursor.offset)
      .filter(({ role }) => params.context.includeDeclaration || role !== 'definition')
      .map(({ span }) => cursor.document.locationOf(span));
  });

  connection.onDocumentHighlight((params) => {
    const cursor = documents.cursorAt(params);
    if (!cursor) {
      return null;
    }
    return relatedOccurrences(cursor.agent, cursor.offset)
      .filter(({ span }) => cursor.document.shows(span))
      .map(({ span, role }) => ({
        range: cursor.document.rangeOf(span),
        kind: role === 'definition' ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      }));
  });

  return { definitionProvider: true, referencesProvider: true, documentHighlightProvider: true };
}
