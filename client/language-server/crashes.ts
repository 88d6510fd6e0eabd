import * as vscode from 'vscode';
import {
  CloseAction,
  ErrorAction,
  type CloseHandlerResult,
  type ErrorHandler,
  type ErrorHandlerResult,
} from 'vscode-languageclient/node';

export const RESTART_COMMAND = 'agentJson.restartServer';

/** For a view whose request has failed. */
export const SERVER_IS_DOWN =
  'The language server did not answer. If this lasts, run "Agent JSON: Restart Server".';

const MOST_CRASHES = 5;
const WINDOW_MINUTES = 3;

/** Restarts a server that has crashed, unless it keeps crashing, and says which it did. */
export class CrashHandler implements ErrorHandler {
  #crashTimes: number[] = [];

  constructor(private readonly showLog: () => void) {}

  /** A message that cannot be sent is the first sign of a crash, which `closed` reports. */
  error(): ErrorHandlerResult {
    return { action: ErrorAction.Continue, handled: true };
  }

  closed(): CloseHandlerResult {
    const now = Date.now();
    const recent = this.#crashTimes.filter((time) => now - time < WINDOW_MINUTES * 60_000);
    this.#crashTimes = [...recent, now];
    if (this.#crashTimes.length < MOST_CRASHES) {
      void this.#reportRestart();
      return { action: CloseAction.Restart, handled: true };
    }
    this.#crashTimes = [];
    void this.#reportGivingUp();
    return { action: CloseAction.DoNotRestart, handled: true };
  }

  async #reportRestart(): Promise<void> {
    const message = 'The Agent JSON server crashed and was restarted. Your edits are safe.';
    if (await vscode.window.showWarningMessage(message, 'Show Log')) {
      this.showLog();
    }
  }

  async #reportGivingUp(): Promise<void> {
    const choice = await vscode.window.showErrorMessage(
      `The Agent JSON server crashed ${MOST_CRASHES} times in ${WINDOW_MINUTES} minutes, so findings, navigation and the graph are off. Close the file that you opened last, then run "Agent JSON: Restart Server".`,
      'Restart Server',
      'Show Log',
    );
    if (choice === 'Restart Server') {
      await vscode.commands.executeCommand(RESTART_COMMAND);
    } else if (choice) {
      this.showLog();
    }
  }
}
