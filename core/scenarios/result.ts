import type { RunEvent } from '../runtime/log/events';
import type { ModelReply } from '../runtime/replies/model-port';
import type { Span } from '../syntax/span';
import type { Recording, Verdict } from '../testfiles/recording';

/** `stale`: it passed, on replies that were given to other wording. `error`: it gave no answer. */
export type Status = 'passed' | 'failed' | 'stale' | 'error';

export interface ScenarioResult {
  readonly status: Status;
  /** The first failure's, or empty. */
  readonly message: string;
  /** Why the status is not `passed`, in the order of the conversation. */
  readonly failures: readonly Failure[];
  /** What the chat would flag. In a strict run these are failures instead. */
  readonly notes: readonly Failure[];
  /** The ids of the stages that the call was in. */
  readonly path: readonly string[];
  /** The same for people. */
  readonly route: readonly string[];
  readonly verdicts: readonly Verdict[];
  readonly events: readonly RunEvent[];
  /** Of the agent, a simulated caller and the judge. Absent unless a model reported any. */
  readonly tokens?: Tokens;
  /** Whether the file decided everything, so that there is nothing to record. */
  readonly needsNoModel?: boolean;
  /** Present only if it should be stored. */
  readonly recording?: Recording;
}

export type Tokens = NonNullable<ModelReply['usage']>;

export interface Failure {
  /** In the test file. */
  readonly span: Span;
  /** Complete in itself: it names the turn, and what was expected and found. */
  readonly message: string;
  /** How many lines the caller had said. */
  readonly turn?: number;
  /** The index of the last event that had happened. */
  readonly event?: number;
  readonly expected?: string;
  readonly actual?: string;
  readonly isModelJudged?: boolean;
  /** The key of the guarantee that the conversation went against. */
  readonly guarantee?: string;
}

/** Ends a scenario before its conversation or its verdicts are complete. */
export class Halt extends Error {
  constructor(
    readonly status: 'failed' | 'error',
    message: string,
    readonly details: Partial<Omit<Failure, 'message'>> = {},
  ) {
    super(message);
  }
}

/** A scenario that fails proves nothing about the edges that it took. */
export function countsAsCoverage({ status }: Pick<ScenarioResult, 'status'>): boolean {
  return status === 'passed' || status === 'stale';
}

export function sumOfTokens(counts: readonly (Tokens | undefined)[]): Tokens | undefined {
  const known = counts.filter((count) => count !== undefined);
  const sum = (key: keyof Tokens): number => known.reduce((total, count) => total + count[key], 0);
  return known.length > 0
    ? { promptTokens: sum('promptTokens'), replyTokens: sum('replyTokens') }
    : undefined;
}

export function inTurn(turn: number, message: string): string {
  return `${turn === 0 ? 'Before the first turn' : `Turn ${turn}`}: ${message}`;
}

export function describePath(path: readonly string[]): string {
  return path.join(' → ') || 'no state';
}
