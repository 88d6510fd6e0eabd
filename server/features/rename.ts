import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { renameInProject, type Companion, type ProjectRename } from '../../core/api/rename';
import { prepareRename, type RenameEdit } from '../../core/features/rename/rename';
import { whyNotRenamable } from '../../core/features/rename/rename-checks';
import type { Agent } from '../../core/model/agent';
import { nounFor } from '../../core/symbols/identity';
import type { AgentSymbol } from '../../core/symbols/occurrences';
import { contentSpan } from '../../core/syntax/json-string';
import type { Refusal } from '../../core/syntax/refusal';
import { quote } from '../../core/syntax/wording';
import {
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type ChangeAnnotation,
  type ClientCapabilities,
  type OptionalVersionedTextDocumentIdentifier,
  type RenameParams,
  type ServerCapabilities,
  type ShowMessageParams,
  type TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
} from '../lsp';
import { PositionedText } from '../positioned-text';
import { renameInDrafts } from '../rename-drafts';
import type { ServedDocument } from '../served-document';
import type { Server } from '../server';
import { fileAt, workspaceFiles } from '../workspace-files';

/** Where a rename begins, in an agent or in one of its tests. */
interface Start {
  readonly document: ServedDocument;
  readonly agent: Agent;
  readonly target: AgentSymbol;
}

interface PlacedEdit {
  readonly textDocument: OptionalVersionedTextDocumentIdentifier;
  readonly edit: TextEdit;
  /** For an edit that a person must agree to, the sentence that it changes. */
  readonly doubt?: string;
}

export function register(server: Server): ServerCapabilities {
  const { connection, documents, tests } = server;

  connection.onPrepareRename(async (params) => {
    const inTest = await tests.cursorAt(params);
    if (inTest) {
      const { document, agent, target } = inTest;
      const reason = whyNotRenamable(document.file, agent, target);
      const range = inTest.tests.rangeOf(contentSpan(inTest.name.string));
      return reason ? refuse({ reason }) : { range, placeholder: target.name };
    }
    const cursor = documents.cursorAt(params);
    const target = cursor && prepareRename(cursor.document.file, cursor.offset);
    if (!target) {
      return null;
    }
    if ('reason' in target) {
      return refuse(target);
    }
    // Clients want the range to hold the cursor, which may be on the prefix of `transition_to_x`.
    const span = cursor.offset < target.span.start ? (target.extent ?? target.span) : target.span;
    return { range: cursor.document.rangeOf(span), placeholder: target.name };
  });

  connection.onRenameRequest(async (params) => {
    const start = await startOf(server, params);
    if (!start || 'reason' in start) {
      return start ? refuse(start) : null;
    }
    const { document, agent, target } = start;
    const result = await renameInProject(workspaceFiles(server), {
      path: document.fileUri,
      file: document.file,
      agent,
      target,
      newName: params.newName,
      testPaths: await tests.around(document.fileUri),
      canConfirm: canConfirm(server.client),
    });
    if ('reason' in result) {
      return refuse(result);
    }
    for (const message of result.warnings) {
      const notice: ShowMessageParams = { type: MessageType.Warning, message };
      void connection.sendNotification(ShowMessageNotification.type, notice);
    }
    const edits = await placeAll(server, document, result, params.newName);
    return edits.some(({ doubt }) => doubt !== undefined)
      ? toConfirm(nounFor(agent, target), target.name, edits)
      : toApply(edits);
  });

  const canPrepare = server.client.textDocument?.rename?.prepareSupport;
  return { renameProvider: canPrepare ? { prepareProvider: true } : true };
}

async function startOf(
  { documents, tests }: Server,
  params: RenameParams,
): Promise<Start | Refusal | undefined> {
  const cursor = documents.cursorAt(params);
  if (!cursor) {
    return tests.cursorAt(params);
  }
  const target = prepareRename(cursor.document.file, cursor.offset);
  return target && ('reason' in target ? target : { ...cursor, target });
}

async function placeAll(
  server: Server,
  document: ServedDocument,
  { symbol, edits, companions }: ProjectRename,
  newName: string,
): Promise<PlacedEdit[]> {
  if (edits.length === 0) {
    return [];
  }
  const isOffered = ({ isDoubtful }: RenameEdit): boolean =>
    !isDoubtful || canConfirm(server.client);
  const drafts = renameInDrafts(server.documents, document, symbol, newName);
  return [
    ...[{ tab: document, edits }, ...drafts].flatMap((each) =>
      each.edits.filter(isOffered).map((edit) => place(server, each.tab, edit)),
    ),
    ...(await Promise.all(companions.map((each) => placeInCompanion(server, each)))).flat(),
  ];
}

async function placeInCompanion(
  server: Server,
  { path, text, edits }: Companion,
): Promise<PlacedEdit[]> {
  const { uri } = await fileAt(server, URI.parse(path));
  const positioned = new PositionedText(TextDocument.create(uri, 'json', 0, text));
  return edits.map((edit) => ({
    textDocument: { uri, version: null },
    edit: positioned.editOf(edit),
  }));
}

function place({ documents }: Server, document: ServedDocument, edit: RenameEdit): PlacedEdit {
  // From a prompt's own tab, most edits belong to the agent's file.
  const { uri, version } = document.holderOf(edit.span);
  return {
    textDocument: { uri, version: documents.get(uri) ? version : null },
    edit: document.editOf(edit),
    doubt: edit.isDoubtful ? edit.sentence : undefined,
  };
}

function canConfirm({ workspace }: ClientCapabilities): boolean {
  const support = workspace?.workspaceEdit;
  return support?.documentChanges === true && support.changeAnnotationSupport !== undefined;
}

function toApply(edits: readonly PlacedEdit[]): WorkspaceEdit {
  const changes: Record<string, TextEdit[]> = {};
  for (const { textDocument, edit } of edits) {
    (changes[textDocument.uri] ??= []).push(edit);
  }
  return { changes };
}

/** An editor's preview shows only the start of a long line, so each doubt has its sentence as a label. */
function toConfirm(noun: string, name: string, edits: readonly PlacedEdit[]): WorkspaceEdit {
  const changes = new Map<string, TextDocumentEdit>();
  const changeAnnotations: Record<string, ChangeAnnotation> = {
    sure: { label: `The ${noun} ${quote(name)}` },
  };
  const description = `Tick it if it means the ${noun}`;
  for (const [index, { textDocument, edit, doubt }] of edits.entries()) {
    const annotationId = doubt === undefined ? 'sure' : `doubt-${index}`;
    if (doubt !== undefined) {
      changeAnnotations[annotationId] = { label: doubt, description, needsConfirmation: true };
    }
    const change = changes.get(textDocument.uri) ?? { textDocument, edits: [] };
    change.edits.push({ ...edit, annotationId });
    changes.set(textDocument.uri, change);
  }
  return { changeAnnotations, documentChanges: [...changes.values()] };
}

function refuse({ reason }: Refusal): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, reason);
}
