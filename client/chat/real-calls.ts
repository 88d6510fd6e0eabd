import * as vscode from 'vscode';
import { chooseCalls, findCall, type FoundCall } from '../../core/api/calls/read-calls';
import { describeLog } from '../../core/chat/real-call';
import { counted } from '../../core/syntax/wording';
import { askToPick } from '../ask';
import { editorFiles } from '../editor-files';
import { asPlainText, withoutIcons } from '../foreign-text';
import { folderOf } from '../workspace-files';
import type { OpenChat } from './open-chat';

/** Without its log, since a file may hold thousands. */
interface CallItem extends vscode.QuickPickItem {
  readonly id: string;
  readonly startedAt: number;
}

export async function openCall({ chat, source, closed }: OpenChat): Promise<void> {
  const picked = await vscode.window.showOpenDialog({
    title: 'Open a Call or Chat Log',
    filters: { JSON: ['json', 'jsonl', 'ndjson'] },
    defaultUri: folderOf(source.uri),
  });
  if (!picked?.[0]) {
    return;
  }
  const path = picked[0].toString();
  const { kept: items, skipped } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Reading calls' },
    async () => chooseCalls(editorFiles, chat.runnableAgent(), [path], itemOf),
  );
  const reasons = [...new Set(skipped.map(({ reason }) => reason))];
  if (items.length === 0) {
    throw new Error(reasons[0] ?? 'The file holds no call.');
  }
  if (reasons[0] !== undefined) {
    const more = reasons.length > 1 ? ` And ${counted(reasons.length - 1, 'other part')}.` : '';
    void vscode.window.showWarningMessage(
      asPlainText(`A part of the file was left out. ${reasons[0]}${more}`),
    );
  }
  const item = items.length > 1 ? await pickCall(items, closed) : items[0];
  const found = item && (await findCall(editorFiles, [path], item.id));
  if (item && !found) {
    throw new Error('The file no longer holds that call.');
  }
  if (found) {
    chat.openLog(found.log);
  }
}

function itemOf({ id, log }: FoundCall): CallItem {
  const { startedAt } = log.facts;
  const { label, description } = describeLog(log);
  const time =
    startedAt === undefined
      ? undefined
      : new Date(startedAt).toLocaleString(vscode.env.language, {
          dateStyle: 'medium',
          timeStyle: 'short',
        });
  return {
    id,
    startedAt: startedAt ?? 0,
    label: withoutIcons(label),
    description: withoutIcons(description),
    detail: withoutIcons([time, log.callId].filter(Boolean).join(' · ')),
  };
}

function pickCall(
  items: readonly CallItem[],
  closed: vscode.CancellationToken,
): Thenable<CallItem | undefined> {
  return askToPick(
    items.toSorted((one, other) => other.startedAt - one.startedAt),
    {
      title: `Open Which of ${counted(items.length, 'Call')}?`,
      placeHolder: "The latest first. Search by the caller's first words, the ending, date or id.",
      matchOnDescription: true,
      matchOnDetail: true,
    },
    closed,
  );
}
