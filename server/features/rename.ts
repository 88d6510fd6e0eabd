import { LSPErrorCodes, ResponseError, type ServerCapabilities } from 'vscode-languageserver/node';
import type { Refusal } from '../../core/dialects/agent-file';
import { prepareRename, rename } from '../../core/features/rename';
import type { Server } from '../server';

export function register({ connection, documents }: Server): ServerCapabilities {
  connection.onPrepareRename((params) => {
    const cursor = documents.cursorAt(params);
    const target = cursor && prepareRename(cursor.document.file, cursor.offset);
    if (!target) {
      return null;
    }
    return 'reason' in target
      ? refuse(target)
      : { range: cursor.document.rangeOf(target.span), placeholder: target.name };
  });

  connection.onRenameRequest((params) => {
    const cursor = documents.cursorAt(params);
    const edits = cursor && rename(cursor.document.file, cursor.offset, params.newName);
    if (!edits) {
      return null;
    }
    const { document } = cursor;
    return 'reason' in edits
      ? refuse(edits)
      : { changes: { [document.uri]: edits.map((edit) => document.editOf(edit)) } };
  });

  return { renameProvider: { prepareProvider: true } };
}

function refuse({ reason }: Refusal): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, reason);
}
