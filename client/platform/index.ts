import * as vscode from 'vscode';
import type { CallsView } from '../calls';
import type { ReviewPanels } from '../compare/panels';
import { agentFileFor } from '../current-agent';
import { describeError } from '../tests/report';
import { Accounts } from './accounts';
import { compareWithPlatform } from './compare';
import { fetchAndShowCalls } from './fetch-calls';
import { pull } from './pull';
import { RefusedKey } from './session';

/** Reads agents and calls from Retell and Dialgem, and only when a command asks for it. */
export function register(
  { subscriptions, secrets }: vscode.ExtensionContext,
  reviews: ReviewPanels,
  callsView: CallsView,
): void {
  const accounts = new Accounts(secrets);
  const command = (name: string, failure: string, run: (given: unknown) => Promise<unknown>) =>
    vscode.commands.registerCommand(name, (given: unknown) =>
      runOrExplain(accounts, failure, () => run(given)),
    );
  const onAgent = (run: (file: vscode.Uri) => Promise<void>) => async (given: unknown) => {
    const file = agentFileFor(given);
    await (file && run(file));
  };
  subscriptions.push(
    command('agentJson.setPlatformKey', 'The key was not changed.', () => accounts.editAnyKey()),
    command('agentJson.pullAgent', 'The pull failed.', () => pull(accounts)),
    command(
      'agentJson.compareWithPlatform',
      'The agent could not be compared.',
      onAgent((file) => compareWithPlatform(accounts, file, reviews)),
    ),
    command(
      'agentJson.fetchCalls',
      'The calls could not be fetched.',
      onAgent((file) => fetchAndShowCalls(accounts, file, callsView)),
    ),
  );
}

/** A dialog, because a notification would cut the platform's words to one line. */
async function runOrExplain(
  accounts: Accounts,
  failure: string,
  run: () => Promise<unknown>,
): Promise<void> {
  try {
    await run();
  } catch (error) {
    if (error instanceof vscode.CancellationError) {
      return;
    }
    const options = { modal: true, detail: describeError(error) };
    const actions = error instanceof RefusedKey ? ['Enter Key…'] : [];
    const action = await vscode.window.showErrorMessage(failure, options, ...actions);
    if (action && error instanceof RefusedKey && (await accounts.editKey(error.vendor))) {
      await runOrExplain(accounts, failure, run);
    }
  }
}
