import * as vscode from 'vscode';
import { FileError, reasonOf } from '../../core/api/files';
import { hasFailed, type GuaranteeResult } from '../../core/api/tests/guarantees';
import type { TimedResult } from '../../core/api/tests/results';
import type { SecretMask } from '../../core/features/output/secret-mask';
import type { Agent } from '../../core/model/agent';
import { conversationLines, linesUpTo } from '../../core/scenarios/conversation-lines';
import { describePath, type ScenarioResult } from '../../core/scenarios/result';
import { printable, printableLines } from '../../core/syntax/printable';
import { counted } from '../../core/syntax/wording';
import { relativePathOf } from '../workspace-files';
import type { Locator } from './locations';

/** Where results go, and what masks each text on its way there. */
export interface Outlet {
  readonly run: vscode.TestRun;
  readonly secrets: SecretMask;
}

export interface Report {
  readonly item: vscode.TestItem;
  readonly agent: Agent;
  readonly result: TimedResult;
  readonly locate: Locator;
  /** The `contextValue` that gives a message its Open in Chat button. */
  readonly linkTo: (event: number | undefined) => string | undefined;
}

/** The editor takes `undefined` for no change, and would go on showing the old description. */
const NO_DESCRIPTION = '';

const MARKS = { passed: '✓', failed: '✗', stale: '!', error: '✗' };

export function reportResult(outlet: Outlet, report: Report): void {
  const { run, secrets } = outlet;
  const { item, result, locate } = report;
  const { durationMs } = result;
  print(outlet, item, outputOf(report));
  for (const { span, message } of result.notes) {
    print(outlet, item, [`Note: ${message}`], locate(span));
  }
  item.description = descriptionOf(result);
  switch (result.status) {
    case 'passed':
      run.passed(item, durationMs);
      return;
    case 'failed':
      run.failed(item, messagesOf(report, secrets), durationMs);
      return;
    case 'error':
      run.errored(item, messagesOf(report, secrets), durationMs);
      return;
    case 'stale':
      // The editor has no such result. A skipped test, like a stale one, neither fails nor reassures.
      for (const { span, message } of result.failures) {
        print(outlet, item, [`Stale: ${message}`], locate(span));
      }
      run.skipped(item);
  }
}

export function reportGuarantee(
  outlet: Outlet,
  item: vscode.TestItem,
  result: GuaranteeResult,
): void {
  const { run, secrets } = outlet;
  const { name, status, message: text } = result;
  const mark = hasFailed(result) ? MARKS.failed : MARKS.passed;
  print(outlet, item, [`${mark} ${name} (${status})`, ...(text ? [`  ${text}`] : []), '']);
  item.description = status;
  const message = new vscode.TestMessage(secrets.apply(text));
  message.location = item.uri && item.range && new vscode.Location(item.uri, item.range);
  if (status === 'broken') {
    run.failed(item, message);
  } else if (status === 'error') {
    run.errored(item, message);
  } else {
    run.passed(item);
  }
}

/** For what keeps a scenario from being run or stored at all. */
export function reportError(
  outlet: Outlet,
  item: vscode.TestItem,
  text: string,
  location?: vscode.Location,
): void {
  const message = new vscode.TestMessage(outlet.secrets.apply(text));
  message.location = location;
  item.description = NO_DESCRIPTION;
  print(outlet, item, [`${MARKS.error} ${item.label} (error)`, `  ${text}`, '']);
  outlet.run.errored(item, message);
}

/** A file goes by its path in the workspace, and not by its URI. */
export function describeError(error: unknown): string {
  return error instanceof FileError
    ? `${relativePathOf(error.path)}: ${error.reason}`
    : reasonOf(error);
}

export function reportWait(outlet: Outlet, item: vscode.TestItem, reason: string): void {
  print(outlet, item, [`… ${item.label}: ${reason}`]);
}

function descriptionOf({ status, verdicts, notes }: ScenarioResult): string {
  if (status === 'stale') {
    return 'stale: record it again';
  }
  const remarks = [
    verdicts.length > 0 && 'model-judged',
    notes.length > 0 && counted(notes.length, 'note'),
  ];
  return remarks.filter(Boolean).join(', ');
}

function messagesOf(report: Report, secrets: SecretMask): vscode.TestMessage[] {
  const { agent, result, locate, linkTo } = report;
  const route = result.route.length > 0 ? ` Route: ${describePath(result.route)}` : '';
  return result.failures.map(({ span, message: text, expected, actual, event }) => {
    const conversation = linesUpTo([{ event }], agent, result.events).map(printable);
    const message = new vscode.TestMessage(
      secrets.apply([text + route, ...conversation].join('\n')),
    );
    message.location = locate(span);
    message.contextValue = linkTo(event);
    if (expected !== undefined && actual !== undefined) {
      message.expectedOutput = secrets.apply(expected);
      message.actualOutput = secrets.apply(actual);
    }
    return message;
  });
}

function outputOf({ item: { label }, agent, result }: Report): string[] {
  const { status, events, route, verdicts, failures } = result;
  const details = [
    ...conversationLines(agent, events),
    ...(route.length > 0 ? [`Route: ${describePath(route)}`] : []),
    ...verdicts.map(
      ({ metric, passed, reason }) =>
        `Model-judged: ${passed ? MARKS.passed : MARKS.failed} ${metric} (${reason})`,
    ),
    ...(status === 'stale' ? [] : failures.map(({ message }) => `${MARKS.failed} ${message}`)),
  ];
  const lines = details.map((line) => `  ${printable(line)}`);
  return [`${MARKS[status]} ${label} (${status})`, ...lines, ''];
}

function print(
  { run, secrets }: Outlet,
  item: vscode.TestItem,
  lines: readonly string[],
  location?: vscode.Location,
): void {
  const text = printableLines(secrets.apply(`${lines.join('\n')}\n`));
  run.appendOutput(text.replaceAll('\n', '\r\n'), location, item);
}
