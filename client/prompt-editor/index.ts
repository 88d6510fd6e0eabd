import * as vscode from 'vscode';
import { findOwner, type Anchor } from '../../core/features/prompts/anchor';
import {
  EDIT_PROMPT_COMMAND,
  PROMPT_SCHEME,
  PromptTabNotification,
} from '../../server/protocol/prompts';
import { trackDocuments } from '../current-agent';
import type { LanguageServer } from '../language-server';
import { commandOnPrompt, type Chosen } from './choose';
import { PromptFileSystem } from './file-system';
import type { Follower } from './follower';
import { Followers } from './followers';
import { registerHeader } from './header';
import { Revisions } from './revisions';
import { registerSaveStatus } from './save-status';
import { hasTab, showBeside } from './tabs';
import { hasTitle, registerTitles, unusedUri } from './titles';
import { registerTokenCount } from './token-count';
import { originOf } from './uris';

/** Prompts as Markdown tabs. The model view and the graph share the followers. */
export function register(context: vscode.ExtensionContext, server: LanguageServer): Followers {
  const followers = new Followers(context);
  const revisions = new Revisions(context.workspaceState);
  const files = new PromptFileSystem(followers, revisions);

  const tellServer = ({ uri }: Follower): void => {
    if (uri.scheme === PROMPT_SCHEME) {
      const subject = followers.get(uri)?.subject;
      // A server that is down has its own message.
      server.notify(PromptTabNotification, { uri: uri.toString(), subject }).catch(() => undefined);
    }
  };
  const question = { title: 'Edit Prompt', wantsPrompt: true };

  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider(PROMPT_SCHEME, files, { isCaseSensitive: true }),
    followers.onDidChange((follower) => files.announce(follower)),
    trackDocuments((uri) => followers.get(uri)?.source.uri ?? originOf(uri)?.file),
    followers.onDidChange(tellServer),
    followers.onDidRemove(tellServer),
    server.onDidStart(() => followers.all(PROMPT_SCHEME).forEach(tellServer)),
    followers.onDidRemove((follower) => revisions.forget(follower)),
    vscode.workspace.onWillSaveTextDocument((event) => {
      if (event.document.uri.scheme === PROMPT_SCHEME) {
        event.waitUntil(files.prepareSave(event.document.uri));
      }
    }),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => files.finishSave(uri)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      // Without changes, the event says that the tab has gained or lost its dot.
      if (document.uri.scheme === PROMPT_SCHEME && contentChanges.length === 0) {
        files.reloadIfOutdated(document);
      }
    }),
    vscode.commands.registerCommand(
      EDIT_PROMPT_COMMAND,
      commandOnPrompt(followers, question, (chosen) => openPrompt(followers, chosen)),
    ),
  );
  registerHeader(context, followers);
  registerTitles(context, followers);
  registerSaveStatus(context, followers);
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
  return other !== undefined && other.stage === owner.stage;
}
