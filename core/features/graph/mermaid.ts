import { onFirstUse } from '../../syntax/cached';
import { shorten } from '../../syntax/wording';
import { conditionOf, looseEndOf } from './edge-words';
import { isConnected, type Graph, type GraphEdge, type GraphNode } from './graph';
import { isFallback, NODE_KINDS, type NodeKind } from './kinds';

export type Mark = 'added' | 'removed' | 'changed';

const MAX_TEXT_LENGTH = 120;

// Only strokes are set, so that the diagram suits a light page and a dark one.
const STYLES = {
  missing: 'stroke:#e5534b,stroke-dasharray:4 4',
  global: 'stroke:#db61a2,stroke-width:3px',
  added: 'stroke:#2da44e,stroke-width:3px',
  removed: 'stroke:#e5534b,stroke-width:3px,stroke-dasharray:6 4',
  changed: 'stroke:#d4a72c,stroke-width:3px',
};

/** The brackets that give a node its shape. Any other is a box, or has round ends if calls end there. */
const BRACKETS: Partial<Record<NodeKind, readonly [string, string]>> = {
  function: ['[/', '/]'],
  code: ['[/', '/]'],
  mcp: ['[/', '/]'],
  sms: ['[/', '/]'],
  digit: ['[/', '/]'],
  extract: ['[(', ')]'],
  branch: ['{{', '}}'],
  component: ['[[', ']]'],
  leave: ['([', '])'],
};

/**
 * What Mermaid, or the Markdown and HTML in its labels, could take for syntax: all but letters,
 * digits and a little punctuation, and of that what can start emphasis, a list or a link. The word
 * `direction` is a keyword even between quotes.
 */
const mermaidSyntax = onFirstUse(
  () =>
    /[^\p{L}\p{M}\p{N} ,'?!/()_.…-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^-|(?<=^\d{1,9})[.)]|(?<=www)\.|(?<=direction) /giu,
);

/** A Mermaid flowchart. `marks` go by the ids of nodes and edges, and show in words and colour. */
export function toMermaid(graph: Graph, marks: ReadonlyMap<string, Mark> = new Map()): string {
  // A name is never a key, since it could be a keyword such as `end`.
  const keys = new Map(graph.nodes.map((node, index) => [node.id, `s${index}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  const missing = new Set(graph.nodes.filter((node) => node.isMissing).map((node) => node.id));
  const starts = graph.nodes.filter((node) => node.isStart);

  const lines = [
    ...starts.slice(0, 1).map(() => 'start((start))'),
    ...framed(graph.nodes, (node) => keyOf(node.id) + shapeOf(node, marks.get(node.id))),
    ...graph.edges.map((edge, index) => {
      const isSolid = isConnected(edge) && !missing.has(edge.to) && !isFallback(edge);
      const arrow = (isSolid ? '-->' : '-.->') + captionOf(edge, marks.get(edge.id));
      const end = isConnected(edge) ? keyOf(edge.to) : `e${index}>${labelOf([looseEndOf(edge)])}]`;
      return `${keyOf(edge.from)} ${arrow} ${end}`;
    }),
    // These come after the edges, which `linkStyle` refers to by number.
    ...starts.map((node) => `start --> ${keyOf(node.id)}`),
    ...graph.nodes.flatMap((node) => {
      const usual = node.globalCondition === undefined ? undefined : 'global';
      const style = marks.get(node.id) ?? (node.isMissing ? 'missing' : usual);
      return style ? [`style ${keyOf(node.id)} ${STYLES[style]}`] : [];
    }),
    ...graph.edges.flatMap((edge, index) => {
      const mark = marks.get(edge.id);
      return mark ? [`linkStyle ${index} ${STYLES[mark]}`] : [];
    }),
  ];
  return `${['flowchart TD', ...lines].join('\n  ')}\n`;
}

/** A line for each node, with those of a component in a subgraph. */
function framed(nodes: readonly GraphNode[], lineOf: (node: GraphNode) => string): string[] {
  const labels = new Map(nodes.map(({ component }) => [component?.id, component?.label]));
  return [...labels].flatMap(([id, label], index) => {
    const lines = nodes.filter(({ component }) => component?.id === id).map(lineOf);
    return label === undefined
      ? lines
      : [`subgraph c${index}[${labelOf([label])}]`, ...lines, 'end'];
  });
}

function shapeOf(node: GraphNode, mark: Mark | undefined): string {
  const tools = node.tools.map((tool) => tool.name).join(', ');
  const label = labelOf([
    node.label,
    remarkOn(node),
    node.globalCondition === undefined ? '' : `from anywhere, when ${node.globalCondition}`,
    tools && `calls ${tools}`,
    mark ? `(${mark})` : '',
  ]);
  const [open, close] =
    (node.kind && BRACKETS[node.kind]) ?? (node.isEnding ? ['([', '])'] : ['[', ']']);
  return open + label + close;
}

/** Most nodes are conversations, so that goes without saying. */
function remarkOn({ kind, isMissing }: GraphNode): string {
  if (isMissing) {
    return `(no such ${kind ? 'node' : 'state'})`;
  }
  return kind && kind !== 'talk' ? `(${NODE_KINDS[kind].name})` : '';
}

function captionOf(edge: GraphEdge, mark: Mark | undefined): string {
  const { values } = edge;
  const passed = values.length > 0 ? `passes ${values.join(', ')}` : '';
  const lines = [conditionOf(edge).text, passed, mark ? `(${mark})` : ''];
  return lines.some(Boolean) ? `|${labelOf(lines)}|` : '';
}

function labelOf(lines: readonly string[]): string {
  return `"${lines.filter(Boolean).map(escape).join('<br>')}"`;
}

function escape(text: string): string {
  return shorten(text, MAX_TEXT_LENGTH).replace(
    mermaidSyntax(),
    (character) => `#${character.codePointAt(0) ?? 0};`,
  );
}
