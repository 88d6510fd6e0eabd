import {
  childrenOf,
  nodesAround,
  type JsonArray,
  type JsonNode,
  type JsonObject,
} from '../../syntax/json-node';
import { contentSpan, type JsonString } from '../../syntax/json-string';
import { isIntact, type JsonTree } from '../../syntax/json-tree';
import { emptySpanAt, touches, type Span } from '../../syntax/span';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';

/** An agent without its wrapper, cut down to what decides the schema at the cursor. */
export interface Slice {
  readonly text: string;
  readonly offset: number;
  /** Where in the file a span at the cursor is. */
  readonly spanInFile: (span: Span) => Span;
}

/** Longer strings decide nothing, unlike a tool's type. */
const MAX_KEPT_LENGTH = 64;

/** How much is kept after the cursor of a file whose tree cannot be trusted there. */
const TAIL_LENGTH = 64 * 1024;

export function sliceAround(tree: JsonTree, agent: JsonObject, offset: number): Slice {
  const path = nodesAround(agent, offset);
  const cuts = path.flatMap((node) => cutsIn(node, offset));
  const before = [
    cut({ start: 0, end: agent.span.start }),
    ...cuts.filter(({ span }) => span.end <= offset),
  ];
  // Our parser skips what follows a half-typed key. The service's makes more of it.
  const end = isIntact(tree) ? agent.span.end : offset + TAIL_LENGTH;
  const after = isIntact(tree) ? cuts.filter(({ span }) => span.end > offset) : [];

  // An unclosed string would swallow the rest of its line.
  const string = stringAround(agent, offset);
  const isUnclosed = string && contentSpan(string).end === string.span.end;
  const closing = isUnclosed ? [{ span: emptySpanAt(offset), text: '"' }] : [];

  const head = applyEdits(tree.text.slice(0, offset), before);
  const shift = offset - head.length;
  return {
    text: applyEdits(tree.text.slice(0, end), [...before, ...closing, ...after]),
    offset: head.length,
    spanInFile: (span) => ({
      start: span.start + shift,
      end: isUnclosed ? offset : span.end + shift,
    }),
  };
}

/** The key or string value that the cursor is in or at. */
export function stringAround(root: JsonNode, offset: number): JsonString | undefined {
  const node = nodesAround(root, offset).at(-1);
  if (node?.kind === 'object') {
    return node.properties.find(({ key }) => touches(key.span, offset))?.key;
  }
  return node?.kind === 'string' ? node : undefined;
}

function cutsIn(node: JsonNode, offset: number): TextEdit[] {
  if (node.kind === 'array') {
    return cutsInList(node, offset);
  }
  const keys = node.kind === 'object' ? node.properties.map(({ key }) => key) : [];
  return [
    // The service would go by the file's own schema in place of ours.
    ...keys
      .filter((key) => key.value === '$schema')
      .map(({ span }) => ({
        span: { start: span.start + 1, end: span.start + 2 },
        text: '_',
      })),
    ...childrenOf(node).flatMap((child) => hollow(child, offset)),
  ];
}

/** Of a list, only the cursor's item and a neighbour on each side remain. */
function cutsInList({ items }: JsonArray, offset: number): TextEdit[] {
  const runs = [
    items.filter(({ span }) => span.end < offset),
    items.filter(({ span }) => span.start > offset),
  ];
  return runs.flatMap((run) => {
    const [first, last] = [run[0], run.at(-1)];
    return first && last
      ? { span: { start: first.span.start, end: last.span.end }, text: '{}' }
      : [];
  });
}

function hollow({ kind, span }: JsonNode, offset: number): TextEdit[] {
  const isKept = kind === 'literal' || span.end - span.start <= MAX_KEPT_LENGTH;
  return isKept || touches(span, offset) ? [] : [cut({ start: span.start + 1, end: span.end - 1 })];
}

function cut(span: Span): TextEdit {
  return { span, text: '' };
}
