import type * as vscode from 'vscode';
import type { Guarantee } from '../../core/model/guarantee';
import { GuaranteesRequest } from '../../server/protocol/guarantees';
import type { LanguageServer } from '../language-server';

/** The server knows them, from test files that are open or on disk. Nothing while it is down. */
export async function guaranteesOf(
  server: LanguageServer,
  uri: vscode.Uri,
): Promise<readonly Guarantee[] | undefined> {
  return server.request(GuaranteesRequest, { uri: uri.toString() }).catch(() => undefined);
}
