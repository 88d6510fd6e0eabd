import { aloneOnTheirLine, lensRows, type LensRow } from '../../core/features/navigation/lens-rows';
import type { StageId } from '../../core/model/agent';
import { stageById } from '../../core/model/stages';
import { stageKeySymbol, withAliases } from '../../core/symbols/identity';
import { spansReferringTo } from '../../core/symbols/occurrences';
import { emptySpanAt } from '../../core/syntax/span';
import { counted } from '../../core/syntax/wording';
import { baselineLenses } from '../baseline-lens';
import {
  CodeLensRefreshRequest,
  type CodeLens,
  type Command,
  type ServerCapabilities,
} from '../lsp';
import {
  EDIT_PROMPT_COMMAND,
  OPEN_CHAT_COMMAND,
  SHOW_MODEL_VIEW_COMMAND,
  SHOW_REFERENCES_COMMAND,
} from '../protocol/prompts';
import type { Server } from '../server';

/** References are counted only for the rows that a client is about to show. */
interface UncountedReferences {
  readonly uri: string;
  readonly id: StageId;
}

export function register(server: Server): ServerCapabilities {
  const { connection, documents, options } = server;

  connection.onCodeLens(async ({ textDocument: { uri } }) => {
    const document = documents.get(uri);
    const agent = document?.file.agent;
    if (!agent || document.isPrompt) {
      return null;
    }
    const rows = lensRows(agent).map((row) => ({
      ...row,
      range: document.rangeOf(emptySpanAt(row.offset)),
    }));
    const lenses = aloneOnTheirLine(rows).flatMap(({ range, ...row }): CodeLens[] => [
      ...(typeof row.target === 'string' ? [{ range, data: { uri, id: row.target } }] : []),
      ...(options.clientHasLensCommands ? actions(uri, row) : []).map((command) => ({
        range,
        command,
      })),
    ]);
    return [...(await baselineLenses(server, document)), ...lenses];
  });
  if (server.client.workspace?.codeLens?.refreshSupport) {
    server.configs.onChange(
      () => void connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined),
    );
  }

  connection.onCodeLensResolve((lens) => ({
    ...lens,
    command: lens.command ?? references(server, lens.data as UncountedReferences),
  }));

  return { codeLensProvider: { resolveProvider: true } };
}

function actions(uri: string, row: LensRow): Command[] {
  const { target, isPlace, hasPrompt, canStartChat } = row;
  const action = (title: string, command: string): Command => ({
    title,
    command,
    arguments: [uri, target],
  });
  return [
    ...(hasPrompt ? [action('Edit prompt', EDIT_PROMPT_COMMAND)] : []),
    ...(isPlace && hasPrompt ? [action('Model view', SHOW_MODEL_VIEW_COMMAND)] : []),
    ...(canStartChat
      ? [action(target === null ? 'Chat' : 'Chat from here', OPEN_CHAT_COMMAND)]
      : []),
  ];
}

/** Without a command to run, a client shows the title as a label. */
function references({ documents, options }: Server, { uri, id }: UncountedReferences): Command {
  const document = documents.get(uri);
  const agent = document?.file.agent;
  const stage = agent && stageById(agent, id);
  if (!agent || !stage?.key) {
    return { title: '', command: '' };
  }
  const symbols = withAliases(agent, stageKeySymbol(agent, stage.component, stage.key.value));
  const locations = spansReferringTo(agent, symbols).map((span) => document.locationOf(span));
  const title = counted(locations.length, 'reference');
  if (!options.clientHasLensCommands || locations.length === 0) {
    return { title, command: '' };
  }
  const position = document.positionAt(stage.key.span.start + 1);
  return { title, command: SHOW_REFERENCES_COMMAND, arguments: [uri, position, locations] };
}
