import type { JsonRecord } from '../syntax/json-node';

export const RECORDING_VERSION = 1;

/** All that a scenario got from models, as it is stored. schemas/recording.schema.json agrees. */
export interface Recording {
  /** The scenario's. */
  readonly name: string;
  /** Set if the replies were given to the states that this flow was made of. For the reader. */
  readonly converted?: boolean;
  /** Who answered, for the reader. A replay does not use it. */
  readonly model?: string;
  /** ISO 8601. Time stands still during a scenario. */
  readonly clock: string;
  /** Tool calls need no ids here: the runtime numbers them the same way in each replay. */
  readonly call_id: string;
  /** The fingerprint of the agent's opening message. */
  readonly opening: string;
  /** The fingerprint of what a simulated caller was told. */
  readonly user_prompt?: string;
  readonly steps: readonly RecordedStep[];
  readonly verdicts?: readonly Verdict[];
}

export type RecordedStep = { readonly user: string } | RecordedReply;

export interface RecordedReply {
  /** Absent for a single-prompt agent. */
  readonly state?: string;
  readonly agent: string;
  readonly calls?: readonly RecordedCall[];
  /** The fingerprint of the state's prompts and tools, unfilled. A rename computes it anew. */
  readonly wording: string;
  /** The fingerprint of the values filled in and of the latest tool results and fixed texts. It holds no name. */
  readonly context: string;
}

export type RecordedTarget =
  /** The id of the stage that it led to and, for an edge of a flow, the edge's. */
  { readonly move: string; readonly exit?: string } | { readonly tool: string };

export type RecordedCall = RecordedTarget & {
  /** The values of an extraction, and those that a move's edge asked for. */
  readonly variables?: JsonRecord;
  /** Any other arguments, or the model's own text if that was no JSON object. */
  readonly arguments?: JsonRecord | string;
  /** The call could not be carried out even then, as when a model makes a tool up. */
  readonly refused?: boolean;
};

/** What a model made of one metric. */
export interface Verdict {
  readonly metric: string;
  readonly passed: boolean;
  readonly reason: string;
}
