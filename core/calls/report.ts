import type { ExitId, StageId } from '../model/agent';
import type { CallFacts } from '../runtime/transcripts/call-facts';
import type { Span } from '../syntax/span';
import type { Problem, ProblemKind } from './problem';

/** What many calls say of one agent, as plain data. It holds none of the callers' words. */
export interface CallsReport {
  /** Each call once, in the order of the logs. */
  readonly calls: readonly CallSummary[];
  /** How many of them have a known route. Only those count for stages and edges. */
  readonly routed: number;
  /** Every stage of the file, in its order, and then those that only the logs have. */
  readonly stages: readonly StageTraffic[];
  /** Every edge of the file, and then the other moves that calls made. */
  readonly edges: readonly EdgeTraffic[];
  readonly endings: readonly Ending[];
  /** The commonest first. */
  readonly problems: readonly ProblemGroup[];
  /** Of each call's median wait for the agent's answer. */
  readonly latencyMs: Spread | undefined;
  readonly durationMs: Spread | undefined;
  readonly costUsd: Spread | undefined;
  readonly skipped: readonly Skipped[];
  /** Sentences on what could not be checked, and why. */
  readonly notes: readonly string[];
}

export interface CallSummary extends CallFacts {
  /** The platform's id or, for a log without one, its file and its number there. */
  readonly id: string;
  readonly file: string;
  /** The line of that file on which the call starts, from 1. */
  readonly line: number;
  /** The stages that it was in, in order. Empty if the log does not tell. */
  readonly path: readonly StageId[];
  /** The moves between them that today's file lacks, by the index in `path` of where each led. */
  readonly unknownMoves: readonly number[];
  /** The logged names of the nodes in `path` that today's file lacks. */
  readonly goneTitles: readonly (readonly [StageId, string])[];
  /** How many times the caller spoke. */
  readonly turns: number;
  readonly hasWords: boolean;
  /** Whether moves and tool calls were logged. */
  readonly hasRoute: boolean;
  readonly isScrubbed: boolean;
  readonly hasUnreadItems: boolean;
  /** In the call's order, each cause once. */
  readonly problems: readonly Problem[];
}

export interface StageTraffic {
  readonly id: StageId;
  readonly title: string;
  readonly isInFile: boolean;
  /** A call counts once, however often it came by. */
  readonly calls: number;
  readonly endedHere: number;
  /** Why those calls ended. */
  readonly endings: readonly Ending[];
}

export interface EdgeTraffic {
  readonly from: StageId;
  readonly to: StageId;
  /**
   * The exits of `from` that lead there. If there are two, a log does not tell which was taken.
   * None for a jump to a global node or back, and for a move that the file lacks.
   */
  readonly exits: readonly ExitId[];
  /** Whether today's file allows the move, by an exit or by a jump. */
  readonly isInFile: boolean;
  readonly calls: number;
}

/** In lists, the commonest comes first. */
export interface Ending {
  /** The platform's word, such as `user_hangup`, or `unknown`. */
  readonly reason: string;
  readonly calls: number;
}

/** All problems of one cause. */
export interface ProblemGroup {
  readonly kind: ProblemKind;
  /** Absent if it happened in several, or in none that is known. */
  readonly stage: StageId | undefined;
  readonly message: string;
  /** Its place in the agent's file. */
  readonly span: Span;
  readonly calls: readonly Sighting[];
}

/** Where a call first had a problem. */
export interface Sighting extends Pick<Problem, 'stage' | 'event' | 'turn' | 'detail'> {
  readonly id: string;
  readonly file: string;
}

/** Over the calls whose logs give the figure. */
export interface Spread {
  readonly calls: number;
  readonly total: number;
  readonly median: number;
  readonly p90: number;
  readonly max: number;
}

/** A file, or a part of one, that is not in the report. */
export interface Skipped {
  readonly file: string;
  readonly line?: number;
  /** `unrelated` is an empty list, or other JSON in a file that was found in a folder. */
  readonly cause: 'unreadable' | 'unrelated' | 'other-agent';
  readonly reason: string;
}
