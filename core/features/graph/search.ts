import { conditionOf } from './edge-words';
import { edgesBy, type Graph, type GraphNode } from './graph';
import { NODE_KINDS } from './kinds';

export interface Match {
  readonly node: GraphNode;
  /** The text that matched, unless that is the name. */
  readonly because?: string;
}

/**
 * The nodes that have every word of the query in one of their texts, whatever the case. Those with
 * it in their name come first, and those with it only in an edge's condition last.
 */
export function search({ nodes, edges }: Graph, query: string): Match[] {
  const words = query.toLowerCase().match(/\S+/g);
  if (!words) {
    return [];
  }
  const matches = (text: string): boolean =>
    words.every((word) => text.toLowerCase().includes(word));
  const outOf = edgesBy('from', edges);
  const ranked = nodes.flatMap((node) => {
    const conditions = (outOf.get(node.id) ?? []).map((edge) => conditionOf(edge).text);
    const tiers = [[node.label], traitsOf(node), conditions];
    const rank = tiers.findIndex((texts) => texts.some(matches));
    const because = rank > 0 ? tiers[rank]?.find(matches) : undefined;
    return rank < 0 ? [] : [{ rank, match: { node, because } }];
  });
  return ranked.sort((first, second) => first.rank - second.rank).map(({ match }) => match);
}

function traitsOf({
  key,
  kind,
  tools,
  sets = [],
  globalCondition,
  component,
}: GraphNode): string[] {
  const traits = [
    key,
    kind && NODE_KINDS[kind].name,
    ...tools.map(({ name }) => name),
    ...sets,
    globalCondition === undefined ? undefined : `Global: ${globalCondition}`,
    component?.label,
  ];
  return traits.filter((trait) => trait !== undefined);
}
