import { semanticTokens, type SemanticToken } from '../../core/features/navigation/semantic-tokens';
import {
  SemanticTokensBuilder,
  SemanticTokenTypes,
  type Range,
  type SemanticTokens,
  type ServerCapabilities,
} from '../lsp';
import type { Server } from '../server';

/** Standard types, which every theme colours. They match the grammar's scopes for the same names. */
const TOKEN_TYPES: Readonly<Record<SemanticToken['kind'], string>> = {
  state: SemanticTokenTypes.type,
  tool: SemanticTokenTypes.function,
  variable: SemanticTokenTypes.variable,
  'node-id': SemanticTokenTypes.type,
  'tool-id': SemanticTokenTypes.function,
  'component-id': SemanticTokenTypes.type,
};

export function register({ connection, documents }: Server): ServerCapabilities {
  const tokenTypes = [...new Set(Object.values(TOKEN_TYPES))];

  function tokensIn(uri: string, range?: Range): SemanticTokens {
    const builder = new SemanticTokensBuilder();
    const document = documents.get(uri);
    if (document?.file.agent) {
      const tokens = semanticTokens(document.file.agent, range && document.spanOf(range));
      for (const { kind, span } of tokens.filter((token) => document.shows(token.span))) {
        const { start, end } = document.rangeOf(span);
        const type = tokenTypes.indexOf(TOKEN_TYPES[kind]);
        builder.push(start.line, start.character, end.character - start.character, type, 0);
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
