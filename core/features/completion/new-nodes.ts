import { NODE_FORMS } from '../../edits/flows/node-forms';
import { blankNode, nodeListAt, nodeTypesIn } from '../../edits/flows/nodes';
import { numberedName } from '../../edits/new-names';
import type { Agent } from '../../model/agent';
import { stagesWithin } from '../../model/components';
import { writeJson } from '../../syntax/exact-json';
import type { JsonTree } from '../../syntax/json-tree';
import type { SchemaSuggestion } from '../schema-help/service';

const MAX_WORD_LENGTH = 32;

/** A node of each type, in a list of nodes. A schema's snippet could have no free id or position. */
export function suggestNodes({ text }: JsonTree, agent: Agent, offset: number): SchemaSuggestion[] {
  const list = nodeListAt(agent, offset);
  if (!list) {
    return [];
  }
  const { component } = list;
  const stages = stagesWithin(agent, component);
  const beside = stages.findLast(({ node }) => node.span.end <= offset);
  const name = numberedName(agent, 'node');
  const typed = /\w*$/.exec(text.slice(Math.max(0, offset - MAX_WORD_LENGTH), offset))?.[0] ?? '';
  const comma = /^\s*\{/.test(text.slice(offset)) ? ',' : '';
  return nodeTypesIn(agent, component).map((type) => ({
    label: `Node: ${type}`,
    isKey: false,
    detail: undefined,
    description: `${NODE_FORMS[type].summary}.`,
    span: { start: offset - typed.length, end: offset },
    snippet:
      withTabStops(writeJson(blankNode(agent, name, { type, beside, component }), '\t'), name) +
      comma,
  }));
}

/** The name is typed over first, and then each blank is filled. */
function withTabStops(json: string, name: string): string {
  let stop = 1;
  return json.replace(`"${name}"`, () => `"\${1:${name}}"`).replaceAll('""', () => `"$${++stop}"`);
}
