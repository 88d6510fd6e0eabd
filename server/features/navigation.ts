import {
  definitionsAt,
  referencesTo,
  relatedOccurrences,
} from '../../core/features/navigation/navigation';
import { definitionsFromTest } from '../../core/features/tests/navigation';
import { referencesInTests } from '../../core/features/tests/spellings';
import { occurrenceAt } from '../../core/symbols/occurrences';
import { contentSpan } from '../../core/syntax/json-string';
import { touches } from '../../core/syntax/span';
import { DocumentHighlightKind, Range, type Location, type ServerCapabilities } from '../lsp';
import type { Server } from '../server';
import type { TestDocument } from '../test-documents';

export function register({ connection, documents, tests }: Server): ServerCapabilities {
  connection.onDefinition(async (params) => {
    const cursor = documents.cursorAt(params);
    if (cursor) {
      const { agent, offset, document } = cursor;
      return definitionsAt(agent, offset).map(({ span }) => document.locationOf(span));
    }
    const inTest = await tests.cursorAt(params);
    if (inTest) {
      const { agent, target, document } = inTest;
      return definitionsFromTest(agent, target).map(({ span }) => document.locationOf(span));
    }
    const file = tests.get(params.textDocument.uri);
    const path = file?.file.agent;
    return path && touches(path.span, file.offsetAt(params.position)) ? startOfAgent(file) : null;
  });

  connection.onReferences(async (params) => {
    const cursor = documents.cursorAt(params);
    const found = cursor
      ? { ...cursor, target: occurrenceAt(cursor.agent, cursor.offset) }
      : await tests.cursorAt(params);
    if (!found?.target) {
      return found && [];
    }
    const { document, agent, target } = found;
    const inAgent = referencesTo(agent, target)
      .filter(({ role }) => params.context.includeDeclaration || role !== 'definition')
      .map(({ span }) => document.locationOf(span));
    const inTests = (await tests.of(document.fileUri)).flatMap((each) =>
      referencesInTests(each.file, agent, target).map(({ string }) =>
        each.locationOf(contentSpan(string)),
      ),
    );
    return [...inAgent, ...inTests];
  });

  connection.onDocumentHighlight(async (params) => {
    const cursor = documents.cursorAt(params);
    if (!cursor) {
      const inTest = await tests.cursorAt(params);
      const names = inTest && referencesInTests(inTest.tests.file, inTest.agent, inTest.target);
      return (
        inTest && names?.map(({ string }) => ({ range: inTest.tests.rangeOf(contentSpan(string)) }))
      );
    }
    return relatedOccurrences(cursor.agent, cursor.offset)
      .filter(({ span }) => cursor.document.shows(span))
      .map(({ span, role }) => ({
        range: cursor.document.rangeOf(span),
        kind: role === 'definition' ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      }));
  });

  connection.onDocumentLinks(({ textDocument }) => {
    const file = tests.get(textDocument.uri);
    return file?.file.agent && file.agentUri
      ? [{ range: file.rangeOf(contentSpan(file.file.agent)), target: file.agentUri.toString() }]
      : null;
  });

  async function startOfAgent(file: TestDocument): Promise<Location[]> {
    const agent = await tests.agentOf(file);
    return agent && 'uri' in agent ? [{ uri: agent.uri, range: Range.create(0, 0, 0, 0) }] : [];
  }

  return {
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    documentLinkProvider: {},
  };
}
