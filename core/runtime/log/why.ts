import type { StageId } from '../../model/agent';

/** How a call got from one node to the next. `free` is a move in flex mode. */
export type Via = 'exit' | 'global' | 'back' | 'enter' | 'leave' | 'free';

/** The reason for a move in a flow. `describeWhy` puts it into words. */
export interface Why {
  /** `chosen` is by the model or a person, and `logged` a real call's move, whose log gives no reason. */
  readonly cause:
    | 'chosen'
    | 'equation'
    | 'always'
    | 'skip'
    | 'else'
    | 'success'
    | 'failure'
    | 'component'
    | 'logged';
  /** The condition that was chosen, filled. */
  readonly condition?: string;
  readonly isWalked?: boolean;
  /** In the order in which they were tried. */
  readonly tests: readonly TestedExit[];
}

export interface TestedExit {
  /** Absent for an exit that leads nowhere. */
  readonly to?: StageId;
  /** An equation as a formula, or a prompt. */
  readonly condition: string;
  readonly outcome: 'true' | 'false' | 'not-chosen' | 'unconnected';
  /** The formula with its values, unless none of its variables has one. */
  readonly filled?: string;
  readonly unset?: readonly string[];
}
