import { createHash } from 'node:crypto';
import {
  LSPErrorCodes,
  ResponseError,
  type CodeAction,
  type Command,
  type WorkspaceEdit,
} from './lsp';
import type { Server } from './server';

// A client without code action literals takes only commands, and the server then sends the edit.

export const APPLY_EDIT_COMMAND = 'agentJson.applyEdit';

interface Offer {
  readonly edit: WorkspaceEdit;
  /** Of the texts for which the edit was made. */
  readonly digest: string;
}

export function toEditCommand(server: Server, { title, edit = {} }: CodeAction): Command {
  const offer: Offer = { edit, digest: digestOfTargets(server, edit) };
  return { title, command: APPLY_EDIT_COMMAND, arguments: [offer] };
}

export async function runEditCommand(server: Server, [given]: unknown[] = []): Promise<void> {
  const offer = given as Partial<Offer> | null | undefined;
  if (!offer?.edit || offer.digest !== digestOfTargets(server, offer.edit)) {
    throw failure('The file has changed since this action was offered. Ask for it again.');
  }
  const { applied, failureReason } = await server.connection.workspace.applyEdit(offer.edit);
  if (!applied) {
    throw failure(failureReason ?? 'The editor did not accept the change.');
  }
}

function digestOfTargets({ documents }: Server, { changes = {} }: WorkspaceEdit): string {
  const texts = Object.keys(changes).map((uri) => documents.textOf(uri));
  return createHash('sha256').update(JSON.stringify(texts)).digest('base64');
}

function failure(message: string): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, message);
}
