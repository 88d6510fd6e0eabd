import { codeBlock, inlineCode } from '../../syntax/markdown-code';
import { escapeMarkdown } from '../../syntax/wording';
import { reasonsFor } from '../log/describe-why';
import { titleOf, type NodeNames } from '../log/node-names';
import { describeNotice } from '../log/notices';
import type { Entry, Run, SettledCall } from '../log/run';
import { RESULT_LABELS } from '../tools/tool-port';
import type { Variables } from '../variables/variables';

/** A conversation as a page to paste into a bug report. Nothing in it becomes markup or a link. */
export function markdownOf(run: Run, title: string): string {
  const { nodes } = run;
  const blocks = [
    `# ${escapeMarkdown(title)}`,
    ...(run.route.length > 0
      ? [`Route: ${run.route.map((id) => inlineCode(titleOf(nodes, id))).join(' → ')}`]
      : []),
    ...run.entries.flatMap((entry) => [blockOf(entry, nodes), ...reasonList(entry, nodes)]),
    ...(Object.keys(run.variables).length > 0 ? ['## Variables', list(run.variables)] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function reasonList(entry: Entry, nodes: NodeNames): string[] {
  const items = reasonsFor(entry, nodes).map(
    (reason) => `- ${linesOf(reason).map(escapeMarkdown).join(' ')}`,
  );
  return items.length > 0 ? [items.join('\n')] : [];
}

function blockOf(entry: Entry, nodes: NodeNames): string {
  switch (entry.kind) {
    case 'caller':
      return `**Caller:** ${paragraph(entry.text)}`;
    case 'agent':
      return `**Agent:** ${paragraph(entry.text)}`;
    case 'move': {
      const from =
        entry.state === undefined ? '' : ` from ${inlineCode(titleOf(nodes, entry.state))}`;
      return [`Moved${from} to ${inlineCode(titleOf(nodes, entry.to))}`, list(entry.variables)]
        .join('\n\n')
        .trimEnd();
    }
    case 'tool':
      return toolBlock(entry);
    case 'notice':
      return `> ${escapeMarkdown(describeNotice(entry.notice, nodes))}`;
    case 'failure':
      return `> ${escapeMarkdown(entry.message)}`;
  }
}

function toolBlock({ name, arguments: args, result }: SettledCall): string {
  const label = RESULT_LABELS[result.source];
  const call = `Called ${inlineCode(name)} with ${inlineCode(args || '{}')}${label ? ` (${label})` : ''}`;
  return `${call}\n\n${codeBlock('text', result.text)}`;
}

function list(variables: Variables): string {
  return Object.entries(variables)
    .map(([name, value]) => `- ${inlineCode(name)}: ${escapeMarkdown(value)}`)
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
