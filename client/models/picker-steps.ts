import * as vscode from 'vscode';
import { testConnection } from '../../core/remote/connection-test';
import type { ModelPort } from '../../core/runtime/replies/model-port';

export const PICKER_TITLE = 'Select Model';

/**
 * Keeps a busy picker on screen while the work runs. Escape stops the work and gives `undefined`.
 * A failure is a result too, since the next step depends on it.
 */
export async function whileBusy<T>(
  placeholder: string,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | Error | undefined> {
  const escaped = new AbortController();
  const picker = vscode.window.createQuickPick();
  picker.title = PICKER_TITLE;
  picker.placeholder = placeholder;
  picker.busy = true;
  picker.ignoreFocusOut = true;
  picker.onDidHide(() => escaped.abort());
  picker.show();
  try {
    return await work(escaped.signal);
  } catch (error) {
    if (escaped.signal.aborted) {
      return undefined;
    }
    return error instanceof Error ? error : new Error(String(error));
  } finally {
    picker.dispose();
  }
}

export function tryPort(port: ModelPort): Promise<'answers' | Error | undefined> {
  return whileBusy('Testing the connection…', async (signal) => {
    await testConnection(port, signal);
    return 'answers' as const;
  });
}

/**
 * A dialog, because a notification would cut the message to one line and turn an endpoint's
 * words into links that run commands.
 */
export async function offerAfter<Action extends string>(
  failure: Error,
  ...actions: Action[]
): Promise<Action | undefined> {
  const options = { modal: true, detail: failure.message };
  return vscode.window.showErrorMessage('The connection test failed.', options, ...actions);
}
