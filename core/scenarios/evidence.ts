import type { Agent } from '../model/agent';
import type { Entry, Run } from '../runtime/log/run';
import type { JsonRecord } from '../syntax/json-node';
import type { Span } from '../syntax/span';

/** What expectations are held against. */
export interface Evidence {
  readonly agent: Agent;
  readonly run: Run;
  /** Where calls and words are looked for: one turn, or all of them. */
  readonly entries: readonly Entry[];
  /** By call id: what a tool was given, with the constants that the model never sees. */
  readonly sentArguments: ReadonlyMap<string, JsonRecord>;
}

export interface Mismatch {
  readonly span: Span;
  /** Follows "expected". */
  readonly claim: string;
  readonly expected: string;
  readonly actual: string;
}

/** The most characters of one value in a report. */
export const MAX_SHOWN = 300;
