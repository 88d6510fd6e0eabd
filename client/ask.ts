import * as vscode from 'vscode';

/**
 * When the palette closes over a webview, the editor hands that view the focus twice. The second
 * time comes late, and would dismiss a question that has just opened.
 */
const STAYS_OPEN = { ignoreFocusOut: true };

export function askToPick<Item extends vscode.QuickPickItem>(
  items: readonly Item[] | Thenable<readonly Item[]>,
  options: vscode.QuickPickOptions,
  withdrawal?: vscode.CancellationToken,
): Thenable<Item | undefined> {
  return vscode.window.showQuickPick(items, { ...options, ...STAYS_OPEN }, withdrawal);
}

export function askToTick<Item extends vscode.QuickPickItem>(
  items: readonly Item[],
  options: vscode.QuickPickOptions,
): Thenable<Item[] | undefined> {
  return vscode.window.showQuickPick(items, { ...options, ...STAYS_OPEN, canPickMany: true });
}

export function askToType(options: vscode.InputBoxOptions): Thenable<string | undefined> {
  return vscode.window.showInputBox({ ...options, ...STAYS_OPEN });
}

/** The answer to a question. Dismissing the question ends the command. */
export async function answerTo<Answer>(question: Thenable<Answer | undefined>): Promise<Answer> {
  const answer = await question;
  if (answer === undefined) {
    throw new vscode.CancellationError();
  }
  return answer;
}
