import * as vscode from 'vscode';
import type { Entry } from '../../core/runtime/run';
import { runOf } from '../../core/runtime/step';
import { describePath, type ScenarioResult } from '../../core/scenarios/result';
import { printable, printableLines } from '../../core/syntax/printable';
import type { Locator } from './locations';

export interface Report {
  readonly item: vscode.TestItem;
  readonly result: ScenarioResult;
  readonly durationMs: number;
  readonly locate: Locator;
  /** The `contextValue` that gives a message its Open in Chat button. */
  readonly linkTo: (event: number | undefined) => string | undefined;
}

const MARKS = { passed: '✓', failed: '✗', stale: '!', error: '✗' };

export function reportResult(run: vscode.TestRun, report: Report): void {
  const { item, result, durationMs, locate } = report;
  print(run, item, outputOf(item, result));
  item.description = descriptionOf(result);
  switch (result.status) {
    case 'passed':
      run.passed(item, durationMs);
      return;
    case 'failed':
      run.failed(item, messagesOf(report), durationMs);
      return;
    case 'error':
      run.errored(item, messagesOf(report), durationMs);
      return;
    case 'stale':
      // The editor has no such result. A skipped test, like a stale one, neither fails nor reassures.
      for (const { span, message } of result.failures) {
        print(run, item, [`Stale: ${message}`], locate(span));
      }
      run.skipped(item);
  }
}

/** For what keeps a scenario from being run or stored at all. */
export function reportError(
  run: vscode.TestRun,
  item: vscode.TestItem,
  text: string,
  location?: vscode.Location,
): void {
  const message = new vscode.TestMessage(text);
  message.location = location;
  item.description = undefined;
  print(run, item, [`${MARKS.error} ${item.label} (error)`, `  ${text}`, '']);
  run.errored(item, message);
}

function descriptionOf({ status, verdicts }: ScenarioResult): string | undefined {
  if (status === 'stale') {
    return 'stale: record it again';
  }
  return verdicts.length > 0 ? 'model-judged' : undefined;
}

function messagesOf({ result, locate, linkTo }: Report): vscode.TestMessage[] {
  const route = result.path.length > 0 ? ` Route: ${describePath(result.path)}` : '';
  return result.failures.map(({ span, message: text, expected, actual, event }) => {
    const message = new vscode.TestMessage(text + route);
    message.location = locate(span);
    message.contextValue = linkTo(event);
    if (expected !== undefined && actual !== undefined) {
      message.expectedOutput = expected;
      message.actualOutput = actual;
    }
    return message;
  });
}

function outputOf({ label }: vscode.TestItem, result: ScenarioResult): string[] {
  const { status, events, path, verdicts, failures } = result;
  const details = [
    ...runOf(events).entries.flatMap(lineOf),
    ...(path.length > 0 ? [`Route: ${describePath(path)}`] : []),
    ...verdicts.map(
      ({ metric, passed, reason }) =>
        `Model-judged: ${passed ? MARKS.passed : MARKS.failed} ${metric} (${reason})`,
    ),
    ...(status === 'stale' ? [] : failures.map(({ message }) => `${MARKS.failed} ${message}`)),
  ];
  const lines = details.map((line) => `  ${printable(line)}`);
  return [`${MARKS[status]} ${label} (${status})`, ...lines, ''];
}

function lineOf(entry: Entry): string | [] {
  switch (entry.kind) {
    case 'caller':
      return `Caller: ${entry.text}`;
    case 'agent':
      return `Agent: ${entry.text}`;
    case 'move':
      return `→ ${entry.to}`;
    case 'tool':
      return `${entry.name} ${entry.arguments}: ${entry.result.text}`;
    default:
      return [];
  }
}

function print(
  run: vscode.TestRun,
  item: vscode.TestItem,
  lines: readonly string[],
  location?: vscode.Location,
): void {
  const text = printableLines(`${lines.join('\n')}\n`);
  run.appendOutput(text.replaceAll('\n', '\r\n'), location, item);
}
