import * as vscode from 'vscode';
import type { Agent } from '../../core/model/agent';
import { markdownOf } from '../../core/runtime/transcripts/markdown';
import { transcriptOf } from '../../core/runtime/transcripts/transcript';
import { writeJson } from '../../core/syntax/exact-json';
import type { Span } from '../../core/syntax/span';
import { askToPick } from '../ask';
import { rangeIn } from '../editors';
import { withoutIcons } from '../foreign-text';
import { describeCall } from '../../core/chat/earlier-calls';
import type { OpenChat } from './open-chat';

export async function revealSource(
  panel: OpenChat,
  find: (agent: Agent) => Span | undefined,
): Promise<void> {
  const span = find(panel.chat.runnableAgent());
  const { document } = panel.source;
  if (!span || !document) {
    void vscode.window.showInformationMessage('The file no longer has this under that name.');
    return;
  }
  await showBeside(panel, document, rangeIn(document, span));
}

/** The export opens unsaved, so the person sees it before choosing where it goes. */
export async function exportChat(panel: OpenChat): Promise<void> {
  const run = panel.chat.session?.run;
  if (!run) {
    throw new Error('There is no conversation to export yet.');
  }
  const transcript = { label: 'Transcript', description: "JSON, in the platform's format" };
  const markdown = { label: 'Markdown', description: 'To read, or to paste into a bug report' };
  const format = await askToPick([transcript, markdown], { title: 'Export Chat' }, panel.closed);
  if (format === transcript) {
    await showJson(panel, transcriptOf(run));
  } else if (format === markdown) {
    await showUntitled(panel, 'markdown', markdownOf(run, `Chat with ${panel.source.fileName}`));
  }
}

export async function pickEarlier({ chat, closed }: OpenChat): Promise<void> {
  const items = (chat.memory.earlier ?? []).map((call) => {
    const { label, description, detail } = describeCall(call);
    return { label: withoutIcons(label), description, detail: withoutIcons(detail), call };
  });
  const placeHolder = 'Pick one to go back to. The current one is kept here.';
  const picked = await askToPick(items, { title: 'Earlier Conversations', placeHolder }, closed);
  if (picked) {
    chat.load(picked.call);
  }
}

export function showJson(panel: OpenChat, value: object): Promise<void> {
  return showUntitled(panel, 'json', `${writeJson(value, 2)}\n`);
}

/** Shows a document without covering the chat. */
export async function showBeside(
  { webviewPanel }: OpenChat,
  document: vscode.TextDocument,
  selection?: vscode.Range,
): Promise<void> {
  const showing = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  const otherGroup = vscode.window.tabGroups.all.find(
    (group) => group.viewColumn !== webviewPanel.viewColumn,
  );
  const viewColumn = showing?.viewColumn ?? otherGroup?.viewColumn ?? vscode.ViewColumn.Beside;
  await vscode.window.showTextDocument(document, { viewColumn, selection });
}

async function showUntitled(panel: OpenChat, language: string, content: string): Promise<void> {
  await showBeside(panel, await vscode.workspace.openTextDocument({ language, content }));
}
