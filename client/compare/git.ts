import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import { messageOf } from '../../core/runtime/interruption';
import type { Refusal } from '../../core/syntax/refusal';
import { isSameFile } from '../workspace-files';

/** The part of the built-in Git extension's API that we use. */
interface GitExtension {
  readonly enabled: boolean;
  readonly onDidChangeEnablement: vscode.Event<boolean>;
  getAPI(version: 1): {
    readonly git: { readonly path: string };
    readonly repositories: readonly Repository[];
    readonly onDidOpenRepository: vscode.Event<Repository>;
    getRepository(uri: vscode.Uri): Repository | null;
  };
}

interface Repository {
  readonly rootUri: vscode.Uri;
  readonly state: {
    readonly onDidChange: vscode.Event<void>;
    readonly indexChanges: readonly { uri: vscode.Uri; originalUri: vscode.Uri }[];
  };
  getObjectDetails(ref: string, path: string): Promise<{ readonly object: string }>;
}

/** The file as it was last committed, under its old name if a move is staged. */
export async function textAtHead(uri: vscode.Uri): Promise<string | Refusal> {
  const extension = await gitExtension();
  if (!extension?.enabled) {
    return { reason: "Comparing with HEAD needs the editor's Git support, which is off here." };
  }
  const api = extension.getAPI(1);
  const repository = api.getRepository(uri);
  if (!repository) {
    return { reason: 'This file is not in a Git repository that the editor has open.' };
  }
  const staged = repository.state.indexChanges.find((change) => isSameFile(uri, change.uri));
  const { fsPath } = staged?.originalUri ?? uri;
  const details = await repository.getObjectDetails('HEAD', fsPath).catch(() => undefined);
  if (!details) {
    return {
      reason: 'This file has not been committed yet, so HEAD has nothing to compare it with.',
    };
  }
  try {
    // The editor reads commits through `textconv`, which our docs set up to give an outline.
    const { stdout } = await promisify(execFile)(
      api.git.path,
      ['cat-file', 'blob', details.object],
      { cwd: repository.rootUri.fsPath, maxBuffer: Infinity, encoding: 'buffer' },
    );
    return new TextDecoder().decode(stdout);
  } catch (error) {
    return { reason: `Git could not read this file at HEAD. ${messageOf(error)}` };
  }
}

/** Calls the listener whenever HEAD may have moved, and when Git finds a repository. */
export function watchGit(listener: () => void): vscode.Disposable {
  const subscriptions: vscode.Disposable[] = [];
  let isDisposed = false;
  const watchRepository = ({ state }: Repository): void => {
    subscriptions.push(state.onDidChange(listener));
    listener();
  };
  const watchRepositories = (extension: GitExtension): void => {
    if (extension.enabled) {
      const api = extension.getAPI(1);
      api.repositories.forEach(watchRepository);
      subscriptions.push(api.onDidOpenRepository(watchRepository));
    }
  };
  void gitExtension().then((extension) => {
    if (extension && !isDisposed) {
      watchRepositories(extension);
      subscriptions.push(extension.onDidChangeEnablement(() => watchRepositories(extension)));
    }
  });
  return new vscode.Disposable(() => {
    isDisposed = true;
    vscode.Disposable.from(...subscriptions).dispose();
  });
}

async function gitExtension(): Promise<GitExtension | undefined> {
  return vscode.extensions.getExtension<GitExtension>('vscode.git')?.activate();
}
