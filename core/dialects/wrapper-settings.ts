import {
  childrenOf,
  propertiesOf,
  type JsonNode,
  type JsonObject,
  type JsonRecord,
} from '../syntax/json-node';
import type { JsonTree } from '../syntax/json-tree';
import { withoutBookkeeping } from './platform-defaults';
import { sortedRecord, writtenRecord } from './written-value';

/** All that the file holds around the agent's `body`. Nothing if no object wraps it. */
export function wrapperSettings(
  { root, text }: JsonTree,
  body: JsonObject,
): JsonRecord | undefined {
  return root && settingsAround(root, body, text);
}

function settingsAround(node: JsonNode, body: JsonObject, text: string): JsonRecord | undefined {
  const holdsBody = (each: JsonNode | undefined): boolean =>
    each !== undefined && each.span.start <= body.span.start && body.span.end <= each.span.end;
  if (node === body) {
    return undefined;
  }
  // Only a list of one item wraps an agent, so it holds nothing else.
  if (node.kind !== 'object') {
    const item = childrenOf(node).find(holdsBody);
    return item && settingsAround(item, body, text);
  }
  const way = propertiesOf(node).find(({ value }) => holdsBody(value));
  const own = withoutBookkeeping('wrapper', writtenRecord(node, text, way?.value));
  const inner = way?.value && settingsAround(way.value, body, text);
  return inner && Object.keys(inner).length > 0
    ? sortedRecord([...Object.entries(own), [way.key.value, inner]])
    : own;
}
