import * as vscode from 'vscode';
import type { Refusal } from '../../core/dialects/agent-file';

/** The part of the built-in Git extension's API that we use. */
interface GitExtension {
  readonly enabled: boolean;
  getAPI(version: 1): {
    getRepository(
      uri: vscode.Uri,
    ): { getObjectDetails(ref: string, path: string): Promise<unknown> } | null;
    toGitUri(uri: vscode.Uri, ref: string): vscode.Uri;
  };
}

/** Where the editor can read the file as it was last committed. */
export async function uriAtHead(uri: vscode.Uri): Promise<vscode.Uri | Refusal> {
  const extension = await vscode.extensions.getExtension<GitExtension>('vscode.git')?.activate();
  if (!extension?.enabled) {
    return { reason: "Comparing with HEAD needs the editor's Git support, which is off here." };
  }
  const git = extension.getAPI(1);
  const repository = git.getRepository(uri);
  if (!repository) {
    return { reason: 'This file is not in a Git repository that the editor has open.' };
  }
  try {
    await repository.getObjectDetails('HEAD', uri.fsPath);
    return git.toGitUri(uri, 'HEAD');
  } catch {
    return {
      reason: 'This file has not been committed yet, so HEAD has nothing to compare it with.',
    };
  }
}
