import { URI } from 'vscode-uri';
import { emptySpanAt } from '../core/syntax/span';
import { counted } from '../core/syntax/wording';
import { allFindingsIn, siftByBaseline } from './checks';
import type { CodeLens } from './lsp';
import { SHOW_REFERENCES_COMMAND } from './protocol/prompts';
import type { ServedDocument } from './served-document';
import type { Server } from './server';

/** Says what the baseline hides in the file, and leads to those places. */
export async function baselineLenses(
  server: Server,
  document: ServedDocument,
): Promise<CodeLens[]> {
  const { uri, file } = document;
  if (server.configs.of(uri).isIgnored || !(await server.configs.baselines.of(URI.parse(uri)))) {
    return [];
  }
  const findings = await allFindingsIn(server, document);
  const { reported, hidden, stale } = await siftByBaseline(server, uri, file, findings);
  if (hidden.length + stale.length === 0) {
    return [];
  }
  const shown = new Set(reported);
  const places = findings
    .filter((each) => !shown.has(each))
    .map(({ span }) => document.locationOf(span));
  const range = document.rangeOf(emptySpanAt(0));
  const gone = stale.length > 0 ? `, and lists ${stale.length} that can be pruned` : '';
  const title = `The baseline hides ${counted(hidden.length, 'finding')}${gone}`;
  const command =
    server.options.clientHasLensCommands && places.length > 0
      ? { title, command: SHOW_REFERENCES_COMMAND, arguments: [uri, range.start, places] }
      : { title, command: '' };
  return [{ range, command }];
}
