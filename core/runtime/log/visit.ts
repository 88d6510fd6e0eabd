import type { StageId } from '../../model/agent';
import type { Variables } from '../variables/variables';

/** How far a node has got since the call arrived in it. A state needs none of this. */
export interface Visit {
  readonly hasSpoken: boolean;
  /** Whether there is something to speak to: the arrival, the caller's words or a tool's result. */
  readonly owesLine: boolean;
  /** `waiting` from a line of the caller until it is answered, and `answered` after that. */
  readonly caller?: 'waiting' | 'answered';
  /** Whether the model has seen the conditions since the caller's line, and chosen none. */
  readonly isJudged: boolean;
  /** How the node's own work went: its tool, or its component. Absent until that is done. */
  readonly outcome?: 'success' | 'failure';
  /** What a tool that the node does not wait for will have set once the exit is chosen. */
  readonly withheld?: Variables;
}

export const ARRIVAL: Visit = { hasSpoken: false, owesLine: true, isJudged: false };

/** Where a jump to a global node came from. */
export interface WayBack extends Pick<Visit, 'outcome'> {
  readonly global: StageId;
  readonly to: StageId;
  readonly host?: StageId;
}

/** What a call remembers of its way through a flow. */
export interface Trail {
  readonly moveCount: number;
  /** The nodes that it has arrived in since the caller last spoke. */
  readonly chain: readonly StageId[];
  /** The latest last. */
  readonly waysBack: readonly WayBack[];
  /** The node that entered the latest component. */
  readonly host?: StageId;
  /** The latest jump to each global node, with `moveCount` just after it. */
  readonly jumps: readonly { readonly to: StageId; readonly at: number }[];
}

export const NO_TRAIL: Trail = { moveCount: 0, chain: [], waysBack: [], jumps: [] };

export function renamedTrail(trail: Trail, rename: (id: StageId) => StageId): Trail {
  return {
    ...trail,
    host: trail.host && rename(trail.host),
    jumps: trail.jumps.map((jump) => ({ ...jump, to: rename(jump.to) })),
    waysBack: trail.waysBack.map((way) => ({
      ...way,
      global: rename(way.global),
      to: rename(way.to),
      host: way.host && rename(way.host),
    })),
  };
}
