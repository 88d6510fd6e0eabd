import * as vscode from 'vscode';
import { findOwner, type Anchor } from '../../core/features/prompts/anchor';
import {
  EDIT_PROMPT_COMMAND,
  PROMPT_SCHEME,
  PromptTabNotification,
} from '../../server/protocol/prompts';
import { trackDocuments } from '../current-agent';
import type { LanguageServer } from '../language-server';
import { openDocumentAt } from '../workspace-files';
import { commandOnPrompt, type Chosen } from './choose';
import { PromptFileSystem } from './file-system';
import type { Follower } from './follower';
import { Followers } from './followers';
import { registerHeader } from './header';
import { hasTab, showBeside } from './tabs';
import { registerTokenCount } from './token-count';
import { originOf, promptUri } from './uris';

/** Prompts as Markdown tabs. The model view and the graph share the followers. */
export function register(context: vscode.ExtensionContext, server: LanguageServer): Followers {
  const followers = new Followers(context);
  const files = new PromptFileSystem(followers);

  const tellServer = ({ uri }: Follower): void => {
    if (uri.scheme === PROMPT_SCHEME) {
      const subject = followers.get(uri)?.subject;
      // A server that is down has its own message.
      server.notify(PromptTabNotification, { uri: uri.toString(), subject }).catch(() => undefined);
    }
  };
  const question = { title: 'Edit Prompt', offersGeneral: true };

  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider(PROMPT_SCHEME, files, { isCaseSensitive: true }),
    followers.onDidChange((follower) => files.announce(follower)),
    trackDocuments((uri) => followers.get(uri)?.source.uri ?? originOf(uri)?.file),
    followers.onDidChange(tellServer),
    followers.onDidRemove(tellServer),
    server.onDidStart(() => followers.all(PROMPT_SCHEME).forEach(tellServer)),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => retitleTabs(followers, uri)),
    vscode.commands.registerCommand(
      EDIT_PROMPT_COMMAND,
      commandOnPrompt(followers, question, (chosen) => openPrompt(followers, chosen)),
    ),
  );
  registerHeader(context, followers);
  registerTokenCount(context, followers, server);
  return followers;
}

async function openPrompt(followers: Followers, { file, anchor }: Chosen): Promise<void> {
  const tabs = followers.all(PROMPT_SCHEME).filter(({ source }) => source.is(file));
  await Promise.all(tabs.map((tab) => tab.refresh()));
  const existing = tabs.find(
    (tab) => isSamePrompt(tab, anchor) && (hasTab(tab.uri) || hasTitle(tab)),
  );
  const { uri } = existing ?? followers.follow(unusedUri(followers, file, anchor), file, anchor);
  await showBeside(uri, file, {});
}

function isSamePrompt(tab: Follower, anchor: Anchor): boolean {
  const owner = tab.owner();
  if ('reason' in owner) {
    return tab.anchor === anchor;
  }
  const other = findOwner(anchor, owner.agent);
  return other !== undefined && other.state === owner.state;
}

/**
 * A tab takes its state's new name once that is saved. The editor replaces the tab to do so, which
 * must not happen to one with unsaved text, or under the hands of whoever types in it.
 */
async function retitleTabs(followers: Followers, file: vscode.Uri): Promise<void> {
  for (const tab of followers.all(PROMPT_SCHEME).filter(({ source }) => source.is(file))) {
    await tab.refresh();
    const document = openDocumentAt(tab.uri);
    const isAtRest =
      document?.isDirty === false && document !== vscode.window.activeTextEditor?.document;
    if (isAtRest && hasTab(tab.uri) && !tab.trouble && !hasTitle(tab)) {
      const { uri } = followers.follow(unusedUri(followers, file, tab.anchor), file, tab.anchor);
      await vscode.workspace.fs.rename(tab.uri, uri, { overwrite: true });
    }
  }
}

function hasTitle({ uri, source, anchor }: Follower): boolean {
  return uri.path === promptUri(source.uri, anchor, 0).path;
}

function unusedUri(followers: Followers, file: vscode.Uri, anchor: Anchor): vscode.Uri {
  let copy = 0;
  while (followers.get(promptUri(file, anchor, copy))) {
    copy++;
  }
  return promptUri(file, anchor, copy);
}
