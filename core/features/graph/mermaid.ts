import { shorten } from '../../syntax/wording';
import type { Graph, GraphEdge, GraphNode } from './graph';

export type Mark = 'added' | 'removed' | 'changed';

const MAX_TEXT_LENGTH = 120;

// Only strokes are set, so that the diagram suits a light page and a dark one.
const STYLES = {
  missing: 'stroke:#e5534b,stroke-dasharray:4 4',
  added: 'stroke:#2da44e,stroke-width:3px',
  removed: 'stroke:#e5534b,stroke-width:3px,stroke-dasharray:6 4',
  changed: 'stroke:#d4a72c,stroke-width:3px',
};

/**
 * What Mermaid, or the Markdown and HTML in its labels, could take for syntax: all but letters,
 * digits and a little punctuation, and of that what can start emphasis, a list or a link. The word
 * `direction` is a keyword even between quotes.
 */
const SYNTAX =
  /[^\p{L}\p{M}\p{N} ,'?!/()_.…-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^-|(?<=^\d{1,9})[.)]|(?<=www)\.|(?<=direction) /giu;

/** A Mermaid flowchart. `marks` go by the ids of nodes and edges, and show in words and colour. */
export function toMermaid(graph: Graph, marks: ReadonlyMap<string, Mark> = new Map()): string {
  // A name is never a key, since it could be a keyword such as `end`.
  const keys = new Map(graph.nodes.map((node, index) => [node.id, `s${index}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  const missing = new Set(graph.nodes.filter((node) => node.isMissing).map((node) => node.id));
  const starts = graph.nodes.filter((node) => node.isStart);

  const lines = [
    ...starts.slice(0, 1).map(() => 'start((start))'),
    ...graph.nodes.map((node) => keyOf(node.id) + shapeOf(node, marks.get(node.id))),
    ...graph.edges.map((edge) => {
      const arrow = missing.has(edge.to) ? '-.->' : '-->';
      return `${keyOf(edge.from)} ${arrow}${captionOf(edge, marks.get(edge.id))} ${keyOf(edge.to)}`;
    }),
    // These come after the edges, which `linkStyle` refers to by number.
    ...starts.map((node) => `start --> ${keyOf(node.id)}`),
    ...graph.nodes.flatMap((node) => {
      const style = marks.get(node.id) ?? (node.isMissing ? 'missing' : undefined);
      return style ? [`style ${keyOf(node.id)} ${STYLES[style]}`] : [];
    }),
    ...graph.edges.flatMap((edge, index) => {
      const mark = marks.get(edge.id);
      return mark ? [`linkStyle ${index} ${STYLES[mark]}`] : [];
    }),
  ];
  return `${['flowchart TD', ...lines].join('\n  ')}\n`;
}

function shapeOf(node: GraphNode, mark: Mark | undefined): string {
  const tools = node.tools.map((tool) => tool.name).join(', ');
  const label = labelOf([
    node.label,
    node.isMissing ? '(no such state)' : '',
    tools && `calls ${tools}`,
    mark ? `(${mark})` : '',
  ]);
  return node.isEnding ? `([${label}])` : `[${label}]`;
}

function captionOf({ condition, values }: GraphEdge, mark: Mark | undefined): string {
  const passed = values.length > 0 ? `passes ${values.join(', ')}` : '';
  const lines = [condition, passed, mark ? `(${mark})` : ''];
  return lines.some(Boolean) ? `|${labelOf(lines)}|` : '';
}

function labelOf(lines: readonly string[]): string {
  return `"${lines.filter(Boolean).map(escape).join('<br>')}"`;
}

function escape(text: string): string {
  return shorten(text, MAX_TEXT_LENGTH).replace(
    SYNTAX,
    (character) => `#${character.codePointAt(0) ?? 0};`,
  );
}
