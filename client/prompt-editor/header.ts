import * as vscode from 'vscode';
import { namingOf, promptOf } from '../../core/features/prompts/anchor';
import { quote } from '../../core/syntax/wording';
import {
  OPEN_CHAT_COMMAND,
  PROMPT_SCHEME,
  SHOW_MODEL_VIEW_COMMAND,
} from '../../server/protocol/prompts';
import { cursorInside, showDocument } from '../editors';
import { asPlainText, withoutIcons } from '../foreign-text';
import type { Follower } from './follower';
import type { Followers } from './followers';
import { unsavedFileWarning } from './save-status';
import { hasTab } from './tabs';

const REVEAL_COMMAND = 'agentJson.revealPrompt';

/** The row above a prompt's first line: whose prompt it is, or why it cannot be saved. */
export function registerHeader(context: vscode.ExtensionContext, followers: Followers): void {
  const changed = new vscode.EventEmitter<void>();
  const warned = new WeakSet<Follower>();

  const warnOfDeletion = (follower: Follower): void => {
    const { uri, anchor, trouble, source } = follower;
    if (!anchor.state?.isGone) {
      warned.delete(follower);
    } else if (trouble && !('reason' in source.agent()) && hasTab(uri) && !warned.has(follower)) {
      warned.add(follower);
      const message = `${trouble} Its prompt stays in the tab, and can be saved once the ${namingOf(anchor).words.stage} is back.`;
      void vscode.window.showWarningMessage(asPlainText(message));
    }
  };

  context.subscriptions.push(
    changed,
    followers.onDidChange((follower) => {
      if (follower.uri.scheme === PROMPT_SCHEME) {
        changed.fire();
        warnOfDeletion(follower);
      }
    }),
    vscode.workspace.onDidChangeTextDocument(({ contentChanges }) => {
      // Without changes, the event says that a tab or its file has gained or lost its dot.
      if (contentChanges.length === 0) {
        changed.fire();
      }
    }),
    vscode.commands.registerCommand(REVEAL_COMMAND, (uri: vscode.Uri) => reveal(followers, uri)),
    vscode.languages.registerCodeLensProvider(
      { scheme: PROMPT_SCHEME },
      {
        onDidChangeCodeLenses: changed.event,
        provideCodeLenses({ uri }) {
          const follower = followers.get(uri);
          const top = new vscode.Range(0, 0, 0, 0);
          return follower && commandsOf(follower).map((each) => new vscode.CodeLens(top, each));
        },
      },
    ),
  );
}

function commandsOf(follower: Follower): vscode.Command[] {
  const { uri, anchor, trouble, source } = follower;
  const toFile = (text: string, icon = ''): vscode.Command => ({
    title: icon + withoutIcons(text),
    tooltip: `Show in ${source.fileName}`,
    command: REVEAL_COMMAND,
    arguments: [uri],
  });
  if (trouble) {
    return [toFile(trouble, '$(warning)\u00A0')];
  }
  const { words, title } = namingOf(anchor);
  const warning = unsavedFileWarning(follower);
  return [
    ...(warning ? [warning] : []),
    toFile(title === undefined ? words.GeneralPrompt : `${words.Stage} ${quote(title)}`),
    { title: 'Model view', command: SHOW_MODEL_VIEW_COMMAND, arguments: [uri] },
    {
      title: title === undefined ? 'Chat' : 'Chat from here',
      command: OPEN_CHAT_COMMAND,
      arguments: [source.uri, anchor.state?.name],
    },
  ];
}

async function reveal(followers: Followers, uri: vscode.Uri): Promise<void> {
  const follower = await followers.current(uri);
  const document = follower?.source.document;
  if (!document) {
    return;
  }
  const editor = await showDocument(document);
  const owner = follower.owner();
  if (!('reason' in owner)) {
    const { span } = promptOf(owner) ?? (owner.stage ?? owner.agent).node;
    editor.selection = cursorInside(document, span);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}
