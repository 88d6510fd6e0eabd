import { escapeMarkdown } from '../../syntax/wording';
import { toMermaid } from '../graph/mermaid';
import { escapeXml } from '../xml-text';
import type { AgentDiff } from './agent-diff';
import { sectionsOf, tokenRow, type Entry } from './describe';
import type { Excerpt, Piece } from './word-diff';

const TAGS = { removed: 'del', added: 'ins' };
/** A larger picture tells a reviewer nothing, and GitHub refuses to draw very large ones. */
const MAX_GRAPH_EDGES = 100;

/** A diff as a comment for a pull request. */
export function diffAsMarkdown(title: string, { changes, tokens, graph }: AgentDiff): string {
  const blocks = [`### ${escapeMarkdown(title)}`];
  if (
    graph.nodes.length > 0 &&
    Math.max(graph.nodes.length, graph.edges.length) <= MAX_GRAPH_EDGES
  ) {
    blocks.push(`\`\`\`mermaid\n${toMermaid(graph, graph.marks)}\`\`\``);
  }
  for (const section of sectionsOf(changes)) {
    blocks.push(`#### ${escapeMarkdown(section.title)}`, section.entries.map(listItem).join('\n'));
  }
  if (tokens.length > 0) {
    const rows = tokens
      .map(tokenRow)
      .map(([state, ...numbers]) => `| ${[escapeMarkdown(state), ...numbers].join(' | ')} |`);
    blocks.push(
      '#### Tokens',
      ['| State | Before | After | Change |', '| :-- | --: | --: | --: |', ...rows].join('\n'),
    );
  }
  return `${blocks.join('\n\n')}\n`;
}

function listItem({ summary, excerpts }: Entry): string {
  return [
    `- ${escapeMarkdown(summary)}`,
    ...excerpts.map((excerpt) => `  ${preformatted(excerpt)}`),
  ].join('\n');
}

/** Inside `pre`, Markdown has no effect and GitHub makes no link and notifies nobody. */
function preformatted(excerpt: Excerpt): string {
  return `<pre>${excerpt.map(tagged).join('')}</pre>`;
}

function tagged({ kind, text }: Piece): string {
  const html = escapeXml(text.replace(/\r\n?/g, '\n'));
  // A line break would end the list item, and one that changed has to be seen.
  const line = html.replaceAll('\n', kind === 'same' ? '<br>' : '↵<br>');
  return kind === 'same' ? line : `<${TAGS[kind]}>${line}</${TAGS[kind]}>`;
}
