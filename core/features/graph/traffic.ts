import type { ExitId, StageId } from '../../model/agent';
import { counted, formatCount } from '../../syntax/wording';
import { edgeIdFor, enteringEdgeIdOf, nodeIdOf } from './agent-graph';
import type { Graph, GraphEdge, GraphNode, Load, NamedCount, NodeTraffic } from './graph';
import { nameLine } from './labels';

/** Where real calls went. Whatever is not listed had none. */
export interface Traffic {
  readonly calls: number;
  readonly stages: readonly StageTraffic[];
  readonly exits: readonly ExitTraffic[];
  /** How many calls made a move that the file lacks, from one of its stages or not. */
  readonly strayCalls: number;
}

export interface StageTraffic extends Omit<NodeTraffic, 'share'> {
  readonly id: StageId;
}

export interface ExitTraffic extends Omit<Load, 'share'> {
  readonly from: StageId;
  readonly exit: ExitId;
}

/** The graph as a map of these calls. */
export function withTraffic({ nodes, edges }: Graph, traffic: Traffic): Graph {
  const stageAt = new Map(traffic.stages.map((stage) => [nodeIdOf(stage.id), stage]));
  const along = new Map<string, Omit<Load, 'share'>>([
    ...[...stageAt].map(([node, stage]) => [enteringEdgeIdOf(node), stage] as const),
    ...traffic.exits.map((each) => [edgeIdFor(each.from, each.exit), each] as const),
  ]);
  const loadOf = ({ calls, isShared }: Omit<Load, 'share'> = { calls: 0 }): Load => ({
    calls,
    isShared,
    share: calls / traffic.calls,
  });
  const trafficAt = (node: GraphNode): NodeTraffic => {
    const stage = stageAt.get(node.id);
    const { endedHere = 0, endings = [], unknownMoves = [] } = stage ?? {};
    return {
      ...loadOf(stage),
      endedHere,
      endsByDesign: node.isEnding || stage?.endsByDesign === true,
      endings: endings.map(onOneLine),
      unknownMoves: unknownMoves.map(onOneLine),
    };
  };
  return {
    nodes: nodes.map((node) => ({ ...node, traffic: trafficAt(node) })),
    edges: edges.map((edge) => ({ ...edge, traffic: loadOf(along.get(edge.id)) })),
  };
}

export function isUntravelled({ traffic }: GraphNode | GraphEdge): boolean {
  return traffic?.calls === 0;
}

/** `37 calls`, `No calls`, `Up to 5 calls`. */
export function callsText({ calls, isShared }: Omit<Load, 'share'>): string {
  return calls === 0 ? 'No calls' : `${isShared ? 'Up to ' : ''}${counted(calls, 'call')}`;
}

/** `37`, `≤5`. Empty for none. */
export function countText({ calls, isShared }: Load): string {
  return calls === 0 ? '' : `${isShared ? '≤' : ''}${formatCount(calls)}`;
}

export function endedText({ endedHere }: Pick<NodeTraffic, 'endedHere'>): string {
  return `${formatCount(endedHere)} ended here`;
}

function onOneLine({ name, calls }: NamedCount): NamedCount {
  return { name: nameLine(name), calls };
}
