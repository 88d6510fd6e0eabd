import type { ChatRoute } from '../../core/chat/route';
import { edgeIdFor, enteringEdgeIdOf, nodeIdOf } from '../../core/features/graph/agent-graph';
import type { Traffic } from '../../core/features/graph/traffic';
import type { ExitId, StageId } from '../../core/model/agent';
import type { Marks } from './protocol';

/** The stages that calls have been in, and the exits that they have taken. */
export interface Reached {
  readonly stages: readonly StageId[];
  readonly exits: readonly { readonly from: StageId; readonly exit: ExitId }[];
}

export interface Overlays {
  readonly route?: ChatRoute;
  /** Whatever is not listed shows as uncovered. */
  readonly coverage?: Reached;
  readonly traffic?: Traffic;
}

export function overlayMarks({ route, coverage, traffic }: Overlays): Omit<Marks, 'cursor'> {
  return {
    route: route && {
      current: route.current === undefined ? undefined : nodeIdOf(route.current),
      taken: idsOf({ stages: route.visited, exits: route.exits }),
    },
    covered: coverage && idsOf(coverage),
    traffic,
  };
}

function idsOf({ stages, exits }: Reached): string[] {
  const nodes = stages.map(nodeIdOf);
  const edges = exits.map(({ from, exit }) => edgeIdFor(from, exit));
  return [...nodes, ...nodes.map(enteringEdgeIdOf), ...edges];
}
