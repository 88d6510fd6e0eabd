import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Anchor } from '../../core/features/prompts/anchor';
import { PROMPT_SCHEME } from '../../server/protocol/prompts';
import { isSameFile, openDocumentAt } from '../workspace-files';
import type { Follower } from './follower';
import type { Followers } from './followers';
import { hasTab } from './tabs';
import { promptUri } from './uris';

/** Long enough for a name to be typed out, and for the typing that follows a save to begin. */
const PAUSE_MS = 500;

/** A tab takes the new name of its state or its file. */
export function registerTitles(context: vscode.ExtensionContext, followers: Followers): void {
  const inTurn = pLimit(1);
  let timer: NodeJS.Timeout | undefined;
  const retitleSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => void inTurn(() => retitleTabs(followers)), PAUSE_MS);
  };
  context.subscriptions.push(
    followers.onDidChange(retitleSoon),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === PROMPT_SCHEME) {
        retitleSoon();
      }
    }),
  );
}

export function hasTitle({ uri, source, anchor }: Follower): boolean {
  return uri.path === promptUri(source.uri, anchor, 0).path;
}

export function unusedUri(followers: Followers, file: vscode.Uri, anchor: Anchor): vscode.Uri {
  let copy = 0;
  while (followers.get(promptUri(file, anchor, copy))) {
    copy++;
  }
  return promptUri(file, anchor, copy);
}

async function retitleTabs(followers: Followers): Promise<void> {
  for (const tab of followers.all(PROMPT_SCHEME)) {
    if (isSaved(tab) && hasTab(tab.uri) && !tab.trouble && !hasTitle(tab)) {
      await retitle(followers, tab);
    }
  }
}

/** The editor replaces a tab to change its title. That drops the focus and activates its group. */
async function retitle(followers: Followers, tab: Follower): Promise<void> {
  const { source, anchor } = tab;
  const uri = unusedUri(followers, source.uri, anchor);
  followers.follow(uri, source.uri, anchor);
  const editor = vscode.window.activeTextEditor;
  await vscode.workspace.fs.rename(tab.uri, uri, { overwrite: true });
  await untilClosed(tab.uri);
  // The replacement has opened by the time that its text is loaded.
  await vscode.workspace.openTextDocument(uri);
  const wasInTab = isSameFile(tab.uri, editor?.document.uri);
  const inFront = wasInTab ? uri : editor?.document.uri;
  if (inFront && hasTab(inFront)) {
    await vscode.window.showTextDocument(inFront, {
      viewColumn: editor?.viewColumn,
      selection: wasInTab ? editor?.selection : undefined,
    });
  }
}

function untilClosed(uri: vscode.Uri): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!hasTab(uri)) {
        listener.dispose();
        resolve();
      }
    };
    const listener = vscode.window.tabGroups.onDidChangeTabs(check);
    check();
  });
}

/** Unsaved text would not move to the tab's replacement. */
function isSaved({ uri }: Follower): boolean {
  return openDocumentAt(uri)?.isDirty === false;
}
