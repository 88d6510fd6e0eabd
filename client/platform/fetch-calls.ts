import * as vscode from 'vscode';
import { describeFetch, fetchCalls, type FetchedCalls } from '../../core/api/platform/fetch-calls';
import { DEFAULT_SINCE, parseSince } from '../../core/api/platform/since';
import type { CallsView } from '../calls';
import { editorFiles } from '../editor-files';
import { asPlainText } from '../foreign-text';
import { folderOf } from '../workspace-files';
import type { Accounts } from './accounts';
import { answerTo, askToType } from '../ask';
import { counterpartOf } from './counterpart';
import { withPlatform } from './session';

const TITLE = 'Fetch Calls';

export async function fetchAndShowCalls(
  accounts: Accounts,
  file: vscode.Uri,
  view: CallsView,
): Promise<void> {
  if (!folderOf(file)) {
    throw new Error('Save the agent first. Its calls are kept beside it.');
  }
  const { local, account, id } = await counterpartOf(accounts, file, TITLE);
  const search = { agentPath: file.toString(), agent: local, agentId: id, since: await askSince() };
  const title = `Fetching calls from ${account.vendor.label}`;
  const fetched = await withPlatform(account, title, (platform, onProgress) =>
    fetchCalls(editorFiles, platform, search, onProgress),
  );
  tell(fetched);
  const { folder, paths, holdsOthers } = fetched;
  if (paths.length > 0) {
    const logs = (holdsOthers ? paths : [folder]).map((path) => vscode.Uri.parse(path));
    await view.show(file, logs);
  }
}

async function askSince(): Promise<number> {
  const problemOf = (text: string): string | undefined => {
    const since = parseSince(text);
    return typeof since === 'number' ? undefined : since.reason;
  };
  const question = askToType({
    title: TITLE,
    prompt:
      'How far back? Such as 30m, 7d or 2026-12-01. Calls are kept beside the agent, in a folder that git ignores.',
    value: DEFAULT_SINCE,
    validateInput: problemOf,
  });
  const since = parseSince(await answerTo(question));
  if (typeof since !== 'number') {
    throw new Error(since.reason);
  }
  return since;
}

/** The last failure is the one that ended the fetch, if one did. */
function tell(fetched: FetchedCalls): void {
  const failure = fetched.failures.at(-1);
  if (failure === undefined) {
    void vscode.window.showInformationMessage(describeFetch(fetched));
  } else {
    void vscode.window.showWarningMessage(asPlainText(`${describeFetch(fetched)} ${failure}`));
  }
}
