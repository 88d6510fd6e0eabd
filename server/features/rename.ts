import {
  LSPErrorCodes,
  ResponseError,
  type ClientCapabilities,
  type ServerCapabilities,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import type { Refusal } from '../../core/dialects/agent-file';
import { prepareRename, rename, type RenameEdit } from '../../core/features/rename';
import type { AgentSymbol } from '../../core/symbols/occurrences';
import { quote } from '../../core/syntax/wording';
import type { ServedDocument } from '../served-document';
import type { Server } from '../server';

/** A rename's edits in one document. */
interface DocumentEdits {
  readonly document: ServedDocument;
  readonly edits: readonly RenameEdit[];
}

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
    const changes = [{ document: cursor.document, edits: result.edits }];
    const hasDoubts = changes.some(({ edits }) => edits.some((edit) => edit.isDoubtful));
    return hasDoubts && canConfirm(client)
      ? toConfirm(result.symbol, changes)
      : withoutDoubts(changes);
  });

  return { renameProvider: { prepareProvider: true } };
}

function canConfirm({ workspace }: ClientCapabilities): boolean {
  const support = workspace?.workspaceEdit;
  return support?.documentChanges === true && support.changeAnnotationSupport !== undefined;
}

function toConfirm({ kind, name }: AgentSymbol, changes: readonly DocumentEdits[]): WorkspaceEdit {
  return {
    changeAnnotations: {
      sure: { label: `The ${kind} ${quote(name)}` },
      doubtful: {
        label: 'Possible mentions',
        description: `Tick those that mean the ${kind}`,
        needsConfirmation: true,
      },
    },
    documentChanges: changes.map(({ document, edits }) => ({
      textDocument: { uri: document.uri, version: document.version },
      edits: edits.map((edit) => ({
        ...document.editOf(edit),
        annotationId: edit.isDoubtful ? 'doubtful' : 'sure',
      })),
    })),
  };
}

function withoutDoubts(changes: readonly DocumentEdits[]): WorkspaceEdit {
  const entries = changes.map(({ document, edits }) => {
    const sure = edits.filter((edit) => !edit.isDoubtful);
    return [document.uri, sure.map((edit) => document.editOf(edit))] as const;
  });
  return { changes: Object.fromEntries(entries) };
}

function refuse({ reason }: Refusal): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, reason);
}
