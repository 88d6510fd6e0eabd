import { childrenOf, nodesAround, type JsonNode } from './json-node';
import { MAX_DEPTH, MAX_LENGTH, parseJson, type JsonTree } from './json-tree';
import { moved } from './moved';
import type { Span } from './span';
import { differenceBetween, type Difference } from './text-difference';

/**
 * The same tree as `parseJson` gives, in which each node that the edit left alone knows its origin,
 * so that what is known of it still counts. Only the innermost value around the edit is parsed,
 * unless the text has a syntax error.
 */
export function reparseJson(previous: JsonTree, text: string): JsonTree {
  const { root } = previous;
  if (!root || text.length > MAX_LENGTH) {
    return parseJson(text);
  }
  const difference = differenceBetween(previous.text, text);
  const patched = previous.problems.length === 0 && withEditedValue(root, text, difference);
  if (patched) {
    return { text, root: patched, problems: [] };
  }
  const tree = parseJson(text);
  return { ...tree, root: tree.root && withOrigins(tree.root, root, difference) };
}

/** Nothing unless what lies between the value's quotes or brackets is still one sound value. */
function withEditedValue(
  root: JsonNode,
  text: string,
  difference: Difference,
): JsonNode | undefined {
  const holders = nodesAround(root, difference.start).filter(
    ({ kind, span }) =>
      kind !== 'literal' && span.start < difference.start && difference.end < span.end,
  );
  const old = holders.at(-1);
  if (!old) {
    return undefined;
  }
  const source = text.slice(old.span.start, old.span.end + difference.growth);
  const { root: value, problems } = parseJson(source, MAX_DEPTH - (holders.length - 1));
  if (!value || problems.length > 0) {
    return undefined;
  }
  const edited = withOrigins(moved(value, old.span.start), old, difference);
  return replacing(root, old, edited, difference);
}

function replacing(
  node: JsonNode,
  old: JsonNode,
  edited: JsonNode,
  difference: Difference,
): JsonNode {
  if (node === old) {
    return edited;
  }
  if (node.span.end <= difference.start) {
    return node;
  }
  if (node.span.start > difference.end) {
    return moved(node, difference.growth);
  }
  const span = { start: node.span.start, end: node.span.end + difference.growth };
  return rebuilt(node, span, (child) => replacing(child, old, edited, difference));
}

/** Swaps the parts of a fresh tree that the edit left alone for their old selves. */
function withOrigins(node: JsonNode, old: JsonNode, difference: Difference): JsonNode {
  const oldChildren = new Map(childrenOf(old).map((child) => [child.span.start, child]));
  return rebuilt(node, node.span, (child) => {
    const { start, end } = child.span;
    const isAfter = start >= difference.end + difference.growth && start >= difference.start;
    const shift = isAfter ? difference.growth : 0;
    const twin = isAfter || start < difference.start ? oldChildren.get(start - shift) : undefined;
    if (twin?.kind !== child.kind) {
      return child;
    }
    const isUntouched = (isAfter || end < difference.start) && twin.span.end + shift === end;
    return isUntouched ? moved(twin, shift) : withOrigins(child, twin, difference);
  });
}

/** A node with new content, and so with no origin. `update` keeps each child's kind. */
function rebuilt(node: JsonNode, span: Span, update: (child: JsonNode) => JsonNode): JsonNode {
  switch (node.kind) {
    case 'array':
      return { kind: 'array', span, items: node.items.map(update), origin: undefined };
    case 'object': {
      const properties = node.properties.map(({ key, value }) => ({
        key: update(key) as typeof key,
        value: value && update(value),
      }));
      return { kind: 'object', span, properties, origin: undefined };
    }
    default:
      return { ...node, span, origin: undefined };
  }
}
