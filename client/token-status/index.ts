import * as vscode from 'vscode';
import { formatCount, quote } from '../../core/syntax/wording';
import { LargestViewRequest, type LargestViewResult } from '../../server/protocol/largest-view';
import { mayBeAgentDocument } from '../agent-documents';
import type { LanguageServer } from '../language-server';

/** Counting waits for a pause in typing. */
const PAUSE_MS = 300;

/** A status bar item that shows the largest stage against the platform's limit. */
export function register(context: vscode.ExtensionContext, server: LanguageServer): void {
  const item = vscode.window.createStatusBarItem(
    'agentJson.tokens',
    vscode.StatusBarAlignment.Right,
    101,
  );
  item.name = 'Agent JSON Tokens';
  let timer: NodeJS.Timeout | undefined;

  const update = async (): Promise<void> => {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !mayBeAgentDocument(document)) {
      item.hide();
      return;
    }
    // A server that is down has its own message.
    const largest = await server
      .request(LargestViewRequest, { uri: document.uri.toString() })
      .catch(() => null);
    if (document !== vscode.window.activeTextEditor?.document) {
      return;
    }
    if (largest) {
      show(item, document.uri, largest);
    } else {
      item.hide();
    }
  };

  context.subscriptions.push(
    item,
    server.onDidStart(() => void update()),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document === vscode.window.activeTextEditor?.document) {
        clearTimeout(timer);
        timer = setTimeout(() => void update(), PAUSE_MS);
      }
    }),
  );
  void update();
}

function show(
  item: vscode.StatusBarItem,
  uri: vscode.Uri,
  { state, noun, total, limit, range }: LargestViewResult,
): void {
  const amount = `${formatCount(total)}${limit ? ` / ${formatCount(limit)}` : ''} tokens`;
  const where = state === undefined ? '' : ` in the largest ${noun}, ${quote(state)}`;
  const cursor = new vscode.Position(range.start.line, range.start.character);

  item.text = `$(dashboard) about ${amount}`;
  item.tooltip =
    `The model sees about ${formatCount(total)} tokens${where}.` +
    (limit ? ` The platform's limit is ${formatCount(limit)}.` : '');
  item.backgroundColor =
    limit && total > limit ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
  item.command = {
    title: `Go to the largest ${noun}`,
    command: 'vscode.open',
    arguments: [uri, { selection: new vscode.Range(cursor, cursor) }],
  };
  item.show();
}
