import * as vscode from 'vscode';
import { namingOf } from '../../core/features/prompts/anchor';
import { counted, formatCount } from '../../core/syntax/wording';
import {
  PROMPT_SCHEME,
  PromptTokensRequest,
  SHOW_MODEL_VIEW_COMMAND,
  type PromptTokens,
} from '../../server/protocol/prompts';
import type { LanguageServer } from '../language-server';
import type { Followers } from './followers';

const PAUSE_MS = 150;

/** A status bar item that counts the prompt being typed. */
export function registerTokenCount(
  context: vscode.ExtensionContext,
  followers: Followers,
  server: LanguageServer,
): void {
  const item = vscode.window.createStatusBarItem(
    'agentJson.promptTokens',
    vscode.StatusBarAlignment.Right,
    101,
  );
  item.name = 'Agent JSON Prompt Tokens';

  const update = async (): Promise<void> => {
    const document = vscode.window.activeTextEditor?.document;
    const follower = document?.uri.scheme === PROMPT_SCHEME && followers.get(document.uri);
    if (!follower) {
      item.hide();
      return;
    }
    // A server that is down has its own message.
    const tokens = await server
      .request(PromptTokensRequest, { uri: document.uri.toString() })
      .catch(() => null);
    if (document !== vscode.window.activeTextEditor?.document) {
      return;
    }
    if (tokens && !follower.trouble) {
      const { anchor } = follower;
      showTokens(
        item,
        tokens,
        anchor.state ? `in this ${namingOf(anchor).words.stage}` : 'at most',
      );
    } else {
      item.hide();
    }
  };

  let timer: NodeJS.Timeout | undefined;
  const updateSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => void update(), PAUSE_MS);
  };
  context.subscriptions.push(
    item,
    server.onDidStart(updateSoon),
    followers.onDidChange(updateSoon),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === PROMPT_SCHEME) {
        updateSoon();
      }
    }),
  );
}

function showTokens(
  item: vscode.StatusBarItem,
  { prompt, total, limit }: PromptTokens,
  where: string,
): void {
  item.text = `$(dashboard) ${counted(prompt, 'token')} · about ${formatCount(total)} in all`;
  item.tooltip =
    `This prompt has ${counted(prompt, 'token')}. ` +
    `The model sees about ${formatCount(total)} ${where}.` +
    (limit ? ` The platform's limit is ${formatCount(limit)}.` : '');
  item.backgroundColor =
    limit && total > limit ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
  item.command = SHOW_MODEL_VIEW_COMMAND;
  item.show();
}
