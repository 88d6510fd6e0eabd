import type { StageId } from '../model/agent';
import type { Span } from '../syntax/span';

export const PROBLEM_KINDS = [
  'unknown-move',
  'stuck',
  'loop',
  'tool-failed',
  'missing-argument',
  'spoken-placeholder',
  'placeholder-argument',
  'broken-guarantee',
] as const;

export type ProblemKind = (typeof PROBLEM_KINDS)[number];

/** Something that went wrong in one call. */
export interface Problem {
  readonly kind: ProblemKind;
  /** The same for all problems that one change would mend. */
  readonly cause: string;
  /** Where the call was. Absent for an agent without states, and where the log has no route. */
  readonly stage: StageId | undefined;
  /** True of every call with this cause. It quotes names, and no values. */
  readonly message: string;
  /** What is true of this call alone, such as `9 turns`. */
  readonly detail?: string;
  /** Its place in the agent's file. */
  readonly span: Span;
  /** The index of the event behind it, among those that `followLog` gives. */
  readonly event: number;
  readonly turn: number;
}

export function keyOfCause({ kind, cause }: Problem): string {
  return `${kind} ${cause}`;
}
