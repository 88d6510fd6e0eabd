import { layoutOf, type Layout } from '../../edits/layout';
import type { Agent } from '../../model/agent';
import { contentSpan } from '../../syntax/json-string';
import type { JsonTree } from '../../syntax/json-tree';
import { emptySpanAt, touches, type Span } from '../../syntax/span';
import type { Markup } from '../output/markup';
import { suggestFromSchema, type SchemaSuggestion } from '../schema-help/service';
import { stringAround } from '../schema-help/slice';
import { suggestNodes } from './new-nodes';
import type { Proposal } from './proposal';
import { layOutSnippet, snippetAsText } from './snippets';

/** The keys, values and snippets that the dialect's schema has for the cursor's place. */
export async function completeFromSchema(
  tree: JsonTree,
  agent: Agent,
  offset: number,
  markup: Markup,
): Promise<Proposal[]> {
  const { start, end } = agent.node.span;
  const string = stringAround(agent.node, offset);
  const isAfterAgent = offset > end || (offset === end && tree.text[end - 1] === '}');
  if (offset <= start || isAfterAgent || (string && !touches(contentSpan(string), offset))) {
    return [];
  }
  const layout = layoutOf(tree.text, agent.node);
  const suggestions = await suggestFromSchema(tree, agent, offset);
  return [...suggestNodes(tree, agent, offset), ...suggestions]
    .filter(({ label, snippet }) => label !== 'null' && (!string || snippet.startsWith('"')))
    .map((suggestion) => toProposal(suggestion, layout, markup));
}

function toProposal(suggestion: SchemaSuggestion, layout: Layout, markup: Markup): Proposal {
  const { label, span, detail, description } = suggestion;
  const { text } = layout;
  const kind = kindOf(suggestion);

  const previous = endOfPrevious(text, span.start);
  const needsComma = !/[{[,:]/.test(text.charAt(previous - 1));
  // An edit of its own may not touch the main one.
  const lead = needsComma && previous === span.start ? ',' : '';
  const snippet = lead + layOutSnippet(withValue(suggestion, text), layout);
  return {
    label,
    kind,
    detail,
    documentation: description && markup.text(description),
    filterText: kind !== 'value' && text[span.start] === '"' ? `"${label}"` : label,
    edit: { span, text: snippetAsText(snippet, layout, span.start) },
    snippet,
    comma: needsComma && !lead ? { span: emptySpanAt(previous), text: ',' } : undefined,
    leadsOn: kind === 'key' && /\$1,?$/.test(snippet),
  };
}

function kindOf({ isKey, snippet }: SchemaSuggestion): Proposal['kind'] {
  if (isKey) {
    return 'key';
  }
  return snippet.includes('\n') ? 'snippet' : 'value';
}

/** The service writes no colon after a key whose schema does not itself name a type. */
function withValue({ isKey, snippet, span }: SchemaSuggestion, text: string): string {
  const next = characterAfter(text, span);
  if (!isKey || snippet.includes(':') || next === ':') {
    return snippet;
  }
  return `${snippet}: $1${next === '"' ? ',' : ''}`;
}

function characterAfter(text: string, { end }: Span): string | undefined {
  const visible = /\S/g;
  visible.lastIndex = end;
  return visible.exec(text)?.[0];
}

function endOfPrevious(text: string, offset: number): number {
  let end = offset;
  while (/\s/.test(text.charAt(end - 1))) {
    end--;
  }
  return end;
}
