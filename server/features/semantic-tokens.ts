import {
  SemanticTokensBuilder,
  SemanticTokenTypes,
  type Range,
  type SemanticTokens,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { semanticTokens } from '../../core/features/semantic-tokens';
import type { SymbolKind } from '../../core/symbols/occurrences';
import type { Server } from '../server';

/** Standard types, which every theme colours. They match the grammar's scopes for the same names. */
const TOKEN_TYPES: Readonly<Record<SymbolKind, string>> = {
  state: SemanticTokenTypes.type,
  tool: SemanticTokenTypes.function,
  variable: SemanticTokenTypes.variable,
};

export function register({ connection, documents }: Server): ServerCapabilities {
  const tokenTypes = Object.values(TOKEN_TYPES);

  function tokensIn(uri: string, range?: Range): SemanticTokens {
    const builder = new SemanticTokensBuilder();
    const document = documents.get(uri);
    if (document?.file.agent) {
      for (const { kind, span } of semanticTokens(
        document.file.agent,
        range && document.spanOf(range),
      )) {
        const { line, character } = document.positionAt(span.start);
        builder.push(
          line,
          character,
          span.end - span.start,
          tokenTypes.indexOf(TOKEN_TYPES[kind]),
          0,
        );
      }
    }
    return { data: builder.build().data };
  }

  const { semanticTokens: requests } = connection.languages;
  requests.on(({ textDocument }) => tokensIn(textDocument.uri));
  requests.onRange(({ textDocument, range }) => tokensIn(textDocument.uri, range));

  return {
    semanticTokensProvider: { legend: { tokenTypes, tokenModifiers: [] }, full: true, range: true },
  };
}
