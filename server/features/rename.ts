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
} from 'vscode-languageserver/node';
import {
  prepareRename,
  rename,
  renameSymbol,
  type Rename,
  type RenameEdit,
} from '../../core/features/rename/rename';
import { outcomesOf, whyNotRenamableFromTest } from '../../core/features/tests/rename';
import type { Agent } from '../../core/model/agent';
import type { AgentSymbol } from '../../core/symbols/occurrences';
import { contentSpan } from '../../core/syntax/json-string';
import type { Refusal } from '../../core/syntax/refusal';
import { quote } from '../../core/syntax/wording';
import { about, renameInCompanions } from '../rename-companions';
import { renameInDrafts } from '../rename-drafts';
import type { ServedDocument } from '../served-document';
import type { Server } from '../server';

interface AgentRename extends Rename {
  readonly document: ServedDocument;
  readonly agent: Agent;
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
      const reason = whyNotRenamableFromTest(document.file, agent, target);
      const range = inTest.tests.rangeOf(contentSpan(target.string));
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
    const result = await renameInAgent(server, params);
    if (!result) {
      return null;
    }
    if ('reason' in result) {
      return refuse(result);
    }
    const edits = await editsEverywhere(server, result, params.newName);
    if ('reason' in edits) {
      return refuse(edits);
    }
    return edits.some(({ doubt }) => doubt !== undefined)
      ? toConfirm(result.symbol, edits)
      : toApply(edits);
  });

  const canPrepare = server.client.textDocument?.rename?.prepareSupport;
  return { renameProvider: canPrepare ? { prepareProvider: true } : true };
}

async function renameInAgent(
  { documents, tests }: Server,
  params: RenameParams,
): Promise<AgentRename | Refusal | undefined> {
  const cursor = documents.cursorAt(params);
  if (cursor) {
    const result = rename(cursor.document.file, cursor.offset, params.newName);
    return result && { ...cursor, ...result };
  }
  const inTest = await tests.cursorAt(params);
  if (!inTest) {
    return undefined;
  }
  const { document, agent, target } = inTest;
  const reason = whyNotRenamableFromTest(document.file, agent, target);
  return reason ? { reason } : { document, agent, ...renameSymbol(agent, target, params.newName) };
}

async function editsEverywhere(
  server: Server,
  { document, agent, symbol, edits }: AgentRename,
  newName: string,
): Promise<PlacedEdit[] | Refusal> {
  if (edits.length === 0) {
    return [];
  }
  const isOffered = ({ isDoubtful }: RenameEdit): boolean =>
    !isDoubtful || canConfirm(server.client);
  const offered = edits.filter(isOffered);
  const companions = await renameInCompanions(server, document.fileUri, {
    kind: symbol.kind,
    from: symbol.name,
    to: newName,
    before: agent,
    after: outcomesOf(document.file, offered),
  });
  if ('reason' in companions) {
    return companions;
  }
  const placed = [
    ...offered.map((edit) => place(server, document, edit)),
    ...renameInDrafts(server.documents, document, symbol, newName).flatMap(({ tab, edits }) =>
      edits.filter(isOffered).map((edit) => place(server, tab, edit)),
    ),
  ];
  for (const { uri, text, edits, warning } of companions) {
    for (const edit of text ? edits.map((each) => text.editOf(each)) : []) {
      placed.push({ textDocument: { uri, version: null }, edit });
    }
    if (warning) {
      const notice: ShowMessageParams = { type: MessageType.Warning, message: about(uri, warning) };
      void server.connection.sendNotification(ShowMessageNotification.type, notice);
    }
  }
  return placed;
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
function toConfirm(symbol: AgentSymbol, edits: readonly PlacedEdit[]): WorkspaceEdit {
  const changes = new Map<string, TextDocumentEdit>();
  const changeAnnotations: Record<string, ChangeAnnotation> = {
    sure: { label: `The ${symbol.kind} ${quote(symbol.name)}` },
  };
  const description = `Tick it if it means the ${symbol.kind}`;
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
