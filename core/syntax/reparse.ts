import { childrenOf, nodesAround, type JsonNode } from './json-node';
import { decodeString, readJsonString, type JsonString } from './json-string';
import { MAX_LENGTH, parseJson, type JsonTree } from './json-tree';
import type { Span } from './span';
import { differenceBetween, type Difference } from './text-difference';

/**
 * The same tree as `parseJson` gives, in which each node that the edit left alone knows its origin,
 * so that what is known of it still counts. An edit inside one string needs no parsing at all.
 */
export function reparseJson(previous: JsonTree, text: string): JsonTree {
  const { root } = previous;
  if (!root) {
    return parseJson(text);
  }
  const difference = differenceBetween(previous.text, text);
  const edited = previous.problems.length === 0 ? editedString(root, text, difference) : undefined;
  if (edited) {
    return { text, root: withString(root, edited, difference), problems: [] };
  }
  const tree = parseJson(text);
  return { ...tree, root: tree.root && withOrigins(tree.root, root, difference) };
}

/** The new string, if the edit was between one string's quotes and left it a valid string. */
function editedString(
  root: JsonNode,
  text: string,
  difference: Difference,
): JsonString | undefined {
  const old = nodesAround(root, difference.start).at(-1);
  const isInside =
    old?.kind === 'string' && old.span.start < difference.start && difference.end < old.span.end;
  if (!isInside || text.length > MAX_LENGTH) {
    return undefined;
  }
  const span = { start: old.span.start, end: old.span.end + difference.growth };
  const isValid = decodeString(text.slice(span.start, span.end)) !== undefined;
  return isValid ? readJsonString(text, span) : undefined;
}

function withString(node: JsonNode, edited: JsonString, difference: Difference): JsonNode {
  if (node.span.end <= difference.start) {
    return node;
  }
  if (node.span.start > difference.end) {
    return moved(node, difference.growth);
  }
  const span = { start: node.span.start, end: node.span.end + difference.growth };
  const update = <Node extends JsonNode>(child: Node): Node =>
    withString(child, edited, difference) as Node;
  return node.kind === 'string' ? edited : rebuilt(node, span, update, undefined);
}

/** Swaps the parts of a fresh tree that the edit left alone for their old selves. */
function withOrigins(node: JsonNode, old: JsonNode, difference: Difference): JsonNode {
  const oldChildren = new Map(childrenOf(old).map((child) => [child.span.start, child]));
  const update = <Node extends JsonNode>(child: Node): Node => {
    const { start, end } = child.span;
    const isAfter = start >= difference.end + difference.growth && start >= difference.start;
    const shift = isAfter ? difference.growth : 0;
    const twin = isAfter || start < difference.start ? oldChildren.get(start - shift) : undefined;
    if (twin?.kind !== child.kind) {
      return child;
    }
    const isUntouched = (isAfter || end < difference.start) && twin.span.end + shift === end;
    return (isUntouched ? moved(twin, shift) : withOrigins(child, twin, difference)) as Node;
  };
  return rebuilt(node, node.span, update, undefined);
}

function moved<Node extends JsonNode>(node: Node, shift: number): Node {
  if (shift === 0) {
    return node;
  }
  const span = { start: node.span.start + shift, end: node.span.end + shift };
  return rebuilt(node, span, (child) => moved(child, shift), node.origin ?? node) as Node;
}

function rebuilt(
  node: JsonNode,
  span: Span,
  update: <Node extends JsonNode>(child: Node) => Node,
  origin: JsonNode | undefined,
): JsonNode {
  switch (node.kind) {
    case 'string':
      return { kind: 'string', value: node.value, span, shifts: node.shifts, origin };
    case 'literal':
      return { kind: 'literal', value: node.value, longInteger: node.longInteger, span, origin };
    case 'array':
      return { kind: 'array', span, items: node.items.map(update), origin };
    case 'object': {
      const properties = node.properties.map(({ key, value }) => ({
        key: update(key),
        value: value && update(value),
      }));
      return { kind: 'object', span, properties, origin };
    }
  }
}
