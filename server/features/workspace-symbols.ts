import { readAgentFile } from '../../core/dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../../core/dialects/detect';
import { matchesQuery, symbolsOf } from '../../core/features/navigation/workspace-symbols';
import { SymbolKind, type ServerCapabilities, type SymbolInformation } from '../lsp';
import { ServedDocument } from '../served-document';
import type { Server } from '../server';
import { findWorkspaceFiles, type WorkspaceFile } from '../workspace-files';

const SYMBOL_KINDS = {
  state: SymbolKind.Class,
  tool: SymbolKind.Function,
  variable: SymbolKind.Variable,
  component: SymbolKind.Module,
};

interface Listing {
  readonly stamp: string;
  readonly symbols: readonly SymbolInformation[];
}

export function register(server: Server): ServerCapabilities {
  const { connection, documents } = server;
  // A request comes with each letter of the query, so an unchanged file is read only once.
  let listings = new Map<string, Listing>();

  connection.onWorkspaceSymbol(async ({ query }, token) => {
    const files = await findWorkspaceFiles(server, '*.json');
    const current = new Map<string, Listing>();
    for (const file of files.filter(({ uri }) => documents.textOf(uri) === undefined)) {
      if (token.isCancellationRequested) {
        return null;
      }
      const known = listings.get(file.uri);
      const listing = known?.stamp === file.stamp ? known : await list(file);
      listings.set(file.uri, listing);
      current.set(file.uri, listing);
    }
    listings = current;

    // Open documents are read already, and may lie outside the workspace.
    const open = documents.uris().flatMap((uri) => documents.get(uri) ?? []);
    return [
      ...open.filter((document) => !document.isPrompt).flatMap(symbolsIn),
      ...[...current.values()].flatMap((listing) => listing.symbols),
    ].filter(({ name }) => matchesQuery(name, query));
  });
  return { workspaceSymbolProvider: true };
}

async function list({ uri, stamp, read }: WorkspaceFile): Promise<Listing> {
  const document = await read();
  const declared = isAgentFileName(uri);
  if (!document || !(declared || mayHoldAgent(document.getText()))) {
    return { stamp, symbols: [] };
  }
  const file = readAgentFile(document.getText(), { declared });
  return { stamp, symbols: symbolsIn(new ServedDocument(document, file)) };
}

function symbolsIn(document: ServedDocument): SymbolInformation[] {
  const { agent } = document.file;
  return (agent ? symbolsOf(agent) : []).map(({ kind, name, container, span }) => ({
    name,
    kind: SYMBOL_KINDS[kind],
    containerName: container,
    location: document.locationOf(span),
  }));
}
