import * as vscode from 'vscode';
import { findCall } from '../../core/api/calls/read-calls';
import { callsMarkdown } from '../../core/api/calls/reports';
import { stageById } from '../../core/model/stages';
import type { CallLog } from '../../core/runtime/transcripts/call-log';
import type { Span } from '../../core/syntax/span';
import { quote } from '../../core/syntax/wording';
import { readAgentDocument } from '../agent-documents';
import { cannotOpen } from '../agent-source';
import { askToPick } from '../ask';
import { editorFiles } from '../editor-files';
import { groupOf, rangeIn } from '../editors';
import type { Reports } from '../reports';
import { fileNameOf, folderOf, relativePathOf } from '../workspace-files';
import { VIEW_ID, type LoadedCalls } from './loaded-calls';
import type { Subject } from './row';
import type { Branch } from './tree';

export type LogSource = 'folder' | 'files';

const SOURCES = [
  { label: '$(folder-opened) From a Folder…', source: 'folder' },
  { label: '$(files) From Files…', source: 'files' },
] as const;

/** Only on macOS can one dialog offer both kinds, so this asks for the kind unless it is given. */
export async function chooseLogs(
  agent: vscode.Uri,
  given?: LogSource,
): Promise<vscode.Uri[] | undefined> {
  const title = `Read Calls of ${fileNameOf(agent)}`;
  const options = { title, placeHolder: 'Where are the call logs?' };
  const kind = given ?? (await askToPick(SOURCES, options))?.source;
  if (!kind) {
    return undefined;
  }
  return vscode.window.showOpenDialog({
    title,
    openLabel: 'Read Calls',
    defaultUri: folderOf(agent),
    canSelectFolders: kind === 'folder',
    canSelectFiles: kind === 'files',
    canSelectMany: true,
    filters: kind === 'files' ? { 'Call logs': ['json', 'jsonl', 'ndjson'] } : undefined,
  });
}

/** Shows where a row is written: in the agent's file or, for a call, in its log. */
export async function reveal({ calls, row: { subject } }: Branch): Promise<void> {
  if (subject?.kind === 'call' || subject?.kind === 'log') {
    const { file, line = 1 } = subject.kind === 'call' ? subject.call : subject;
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(file), { selection });
    return;
  }
  await calls.source.reopenIfClosed();
  const { document, uri } = calls.source;
  if (!document) {
    throw new Error(cannotOpen(uri).reason);
  }
  const span = subject && placeOf(subject, calls, document);
  await vscode.window.showTextDocument(document, {
    viewColumn: groupOf(uri)?.viewColumn,
    selection: span && rangeIn(document, span),
    preserveFocus: true,
  });
}

/** A report holds no words, so the row's call is read again. */
export async function logOf({ row }: Branch): Promise<{ log: CallLog; event?: number }> {
  if (row.subject?.kind !== 'call') {
    throw new Error('Choose a call in the Calls view first.');
  }
  const { call, event } = row.subject;
  const found = await vscode.window.withProgress({ location: { viewId: VIEW_ID } }, () =>
    findCall(editorFiles, [call.file], call.id),
  );
  if (!found) {
    const name = fileNameOf(vscode.Uri.parse(call.file));
    throw new Error(`${name} no longer holds the call ${quote(call.id)}. Refresh the Calls view.`);
  }
  return { log: found.log, event };
}

export function showReport({ source, reading, trouble }: LoadedCalls, reports: Reports): void {
  if (!reading) {
    throw new Error(trouble ?? 'The calls are not read yet.');
  }
  const agent = { uri: source.uri, text: reading.result.agentText };
  reports.show('Calls', callsMarkdown(reading.result, relativePathOf), agent);
}

function placeOf(
  subject: Subject,
  { reading }: LoadedCalls,
  document: vscode.TextDocument,
): Span | undefined {
  if (subject.kind === 'cause') {
    return reading?.placeOf(subject.cause);
  }
  const { agent } = readAgentDocument(document);
  const stage = agent && subject.kind === 'stage' ? stageById(agent, subject.id) : undefined;
  return (stage?.label ?? stage?.key)?.span;
}
