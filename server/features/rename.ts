import {
  LSPErrorCodes,
  ResponseError,
  type ClientCapabilities,
  type ServerCapabilities,
  type TextDocumentEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import type { Refusal } from '../../core/dialects/agent-file';
import { prepareRename, rename, type Rename } from '../../core/features/rename';
import { quote } from '../../core/syntax/wording';
import type { ServedDocument } from '../served-document';
import type { Server } from '../server';

export function register({ connection, documents, client }: Server): ServerCapabilities {
  connection.onPrepareRename((params) => {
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

  connection.onRenameRequest((params) => {
    const cursor = documents.cursorAt(params);
    const result = cursor && rename(cursor.document.file, cursor.offset, params.newName);
    if (!result) {
      return null;
    }
    if ('reason' in result) {
      return refuse(result);
    }
    const sure = result.edits.filter((edit) => !edit.isDoubtful);
    return sure.length < result.edits.length && canConfirm(client)
      ? toConfirm(cursor.document, result)
      : cursor.document.workspaceEditOf(sure);
  });

  return { renameProvider: { prepareProvider: true } };
}

function canConfirm({ workspace }: ClientCapabilities): boolean {
  const support = workspace?.workspaceEdit;
  return support?.documentChanges === true && support.changeAnnotationSupport !== undefined;
}

function toConfirm(document: ServedDocument, { symbol, edits }: Rename): WorkspaceEdit {
  // From a prompt's own tab, most edits belong to the agent's file.
  const changes = new Map<string, TextDocumentEdit>();
  for (const edit of edits) {
    const textDocument = document.holderOf(edit.span);
    const change = changes.get(textDocument.uri) ?? { textDocument, edits: [] };
    const annotationId = edit.isDoubtful ? 'doubtful' : 'sure';
    change.edits.push({ ...document.editOf(edit), annotationId });
    changes.set(textDocument.uri, change);
  }
  return {
    changeAnnotations: {
      sure: { label: `The ${symbol.kind} ${quote(symbol.name)}` },
      doubtful: {
        label: 'Possible mentions',
        description: `Tick those that mean the ${symbol.kind}`,
        needsConfirmation: true,
      },
    },
    documentChanges: [...changes.values()],
  };
}

function refuse({ reason }: Refusal): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, reason);
}
