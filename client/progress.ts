import * as vscode from 'vscode';
import { asPlainText } from './foreign-text';

export interface Job {
  readonly signal: AbortSignal;
  /** `share` is how much is done, from 0 to 1. */
  readonly report: (message: string, share?: number) => void;
}

/** Runs work under a notification whose Cancel button aborts `controller`. */
export async function withCancel<Result>(
  title: string,
  work: (job: Job) => Promise<Result>,
  controller = new AbortController(),
): Promise<Result> {
  const { Notification } = vscode.ProgressLocation;
  const options = { location: Notification, title: asPlainText(title), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    token.onCancellationRequested(() => controller.abort(new vscode.CancellationError()));
    let shown = 0;
    const report = (message: string, share = shown): void => {
      progress.report({ message: asPlainText(message), increment: 100 * (share - shown) });
      shown = share;
    };
    return work({ signal: controller.signal, report });
  });
}
