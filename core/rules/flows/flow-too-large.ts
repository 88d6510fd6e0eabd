import { cachedByContent } from '../../syntax/cached';
import type { JsonNode } from '../../syntax/json-node';
import { formatCount } from '../../syntax/wording';
import type { FileRule } from '../rule';
import { stagesKeySpan } from '../spans';
import { flowOf, GOODBYE } from './example-parts';

/** From Retell's forum. How it measures a flow is not known, so we count the least that it could. */
const MAX_KILOBYTES = 400;

const withNote = (content: string) => ({ ...flowOf(GOODBYE), notes: [{ id: 'note-1', content }] });

export const flowTooLarge: FileRule = {
  id: 'flow-too-large',
  severity: 'warning',
  reason: 'Retell refuses to store a flow of more than 400 KB. White space is not counted.',
  bad: withNote('We serve soup and bread. '.repeat(17_000)),
  good: withNote('We serve soup and bread.'),

  checkFile({ agent }) {
    if (agent?.dialect.kind !== 'flow' || agent.dialect.id !== 'retell') {
      return [];
    }
    const { start, end } = agent.node.span;
    const kilobytes =
      end - start > MAX_KILOBYTES * 1024 ? Math.floor(lengthOf(agent.node) / 1024) : 0;
    const message = `This flow takes about ${formatCount(kilobytes)} KB, and ${agent.dialect.label} refuses more than ${MAX_KILOBYTES}. Move text into a knowledge base, or nodes into a shared component.`;
    return kilobytes > MAX_KILOBYTES ? [{ span: stagesKeySpan(agent), message }] : [];
  },
};

/** In characters, without white space. */
function lengthOf(node: JsonNode): number {
  switch (node.kind) {
    case 'array':
      return node.items.reduce((length, item) => length + lengthOfItem(item) + 1, 2);
    case 'object':
      return node.properties.reduce(
        (length, { key, value }) => length + key.value.length + (value ? lengthOf(value) : 0) + 2,
        2,
      );
    default:
      return String(node.value).length;
  }
}

/** Nodes and tools are items of a list, so only those that an edit has changed are measured again. */
const lengthOfItem = cachedByContent(lengthOf);
