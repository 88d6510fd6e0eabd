import * as vscode from 'vscode';

/** The answer to a question. Dismissing the question ends the command. */
export async function answerTo<Answer>(question: Thenable<Answer | undefined>): Promise<Answer> {
  const answer = await question;
  if (answer === undefined) {
    throw new vscode.CancellationError();
  }
  return answer;
}
