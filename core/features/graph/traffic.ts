import type { ExitId, StageId } from '../../model/agent';
import { counted, formatCount } from '../../syntax/wording';
import { edgeIdFor, enteringEdgeIdOf, nodeIdOf } from './agent-graph';
import type { Graph, GraphEdge, GraphNode, Load, NamedCount, NodeTraffic } from './graph';
import { nameLine } from './labels';

/** Where real calls went. Whatever is not listed had none. */
export interface Traffic {
  readonly calls: number;
  readonly stages: readonly StageTraffic[];
  readonly exits: readonly {
    readonly from: StageId;
    readonly exit: ExitId;
    readonly calls: number;
  }[];
  /** How many calls made a move that the file lacks, from one of its stages or not. */
  readonly strayCalls: number;
}

export interface StageTraffic extends Omit<NodeTraffic, 'share'> {
  readonly id: StageId;
}

/** The graph as a map of these calls. */
export function withTraffic({ nodes, edges }: Graph, traffic: Traffic): Graph {
  const stageAt = new Map(traffic.stages.map((stage) => [nodeIdOf(stage.id), stage]));
  const callsAlong = new Map([
    ...[...stageAt].map(([node, { calls }]) => [enteringEdgeIdOf(node), calls] as const),
    ...traffic.exits.map(({ from, exit, calls }) => [edgeIdFor(from, exit), calls] as const),
  ]);
  const loadOf = (calls = 0): Load => ({ calls, share: calls && calls / traffic.calls });
  const trafficAt = (node: GraphNode): NodeTraffic => {
    const { calls, endedHere = 0, endings = [], unknownMoves = [] } = stageAt.get(node.id) ?? {};
    return {
      ...loadOf(calls),
      endedHere,
      endings: endings.map(onOneLine),
      unknownMoves: unknownMoves.map(onOneLine),
    };
  };
  return {
    nodes: nodes.map((node) => ({ ...node, traffic: trafficAt(node) })),
    edges: edges.map((edge) => ({ ...edge, traffic: loadOf(callsAlong.get(edge.id)) })),
  };
}

export function isUntravelled({ traffic }: GraphNode | GraphEdge): boolean {
  return traffic?.calls === 0;
}

/** `37 calls`, `No calls`. */
export function callsText({ calls }: Pick<Load, 'calls'>): string {
  return calls === 0 ? 'No calls' : counted(calls, 'call');
}

export function endedText({ endedHere }: Pick<NodeTraffic, 'endedHere'>): string {
  return `${formatCount(endedHere)} ended here`;
}

function onOneLine({ name, calls }: NamedCount): NamedCount {
  return { name: nameLine(name), calls };
}
