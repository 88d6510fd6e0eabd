import { escapeMarkdown } from '../syntax/wording';
import { describeNotice } from './notices';
import type { Entry, Run, SettledCall } from './run';
import { RESULT_LABELS } from './tool-port';
import type { Variables } from './variables';

/** A conversation as a page to paste into a bug report. Nothing in it becomes markup or a link. */
export function markdownOf(run: Run, title: string): string {
  const blocks = [
    `# ${escapeMarkdown(title)}`,
    ...(run.route.length > 0 ? [`Route: ${run.route.map(code).join(' → ')}`] : []),
    ...run.entries.map(blockOf),
    ...(Object.keys(run.variables).length > 0 ? ['## Variables', list(run.variables)] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function blockOf(entry: Entry): string {
  switch (entry.kind) {
    case 'caller':
      return `**Caller:** ${paragraph(entry.text)}`;
    case 'agent':
      return `**Agent:** ${paragraph(entry.text)}`;
    case 'move': {
      const from = entry.state === undefined ? '' : ` from ${code(entry.state)}`;
      return [`Moved${from} to ${code(entry.to)}`, list(entry.variables)].join('\n\n').trimEnd();
    }
    case 'tool':
      return toolBlock(entry);
    case 'notice':
      return `> ${escapeMarkdown(describeNotice(entry.notice))}`;
    case 'failure':
      return `> ${escapeMarkdown(entry.message)}`;
  }
}

function toolBlock({ name, arguments: args, result }: SettledCall): string {
  const label = RESULT_LABELS[result.source];
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(result.text) + 1));
  const call = `Called ${code(name)} with ${code(args || '{}')}${label ? ` (${label})` : ''}`;
  return `${call}\n\n${fence}text\n${result.text}\n${fence}`;
}

function list(variables: Variables): string {
  return Object.entries(variables)
    .map(([name, value]) => `- ${code(name)}: ${escapeMarkdown(value)}`)
    .join('\n');
}

function paragraph(text: string): string {
  return linesOf(text).map(escapeMarkdown).join('\\\n');
}

function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

function code(text: string): string {
  const line = linesOf(text).join(' ') || ' ';
  const ticks = '`'.repeat(longestBacktickRun(line) + 1);
  const padding = ticks.length > 1 ? ' ' : '';
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
