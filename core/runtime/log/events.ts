import type { ExitId, StageId } from '../../model/agent';
import type { ModelCall, ModelReply, ModelRequest } from '../replies/model-port';
import type { ToolResult } from '../tools/tool-port';
import type { Variables } from '../variables/variables';

/**
 * What reached a run from outside, as plain JSON. An event records all that was read from the
 * agent, so a log folds to the same run whatever becomes of the file.
 */
export type RunEvent =
  | Started
  | ModelReplied
  | FileChanged
  | { readonly type: 'caller-said'; readonly text: string }
  /** The call that the run is waiting for is on its way to a real host. */
  | { readonly type: 'tool-sent'; readonly host: string }
  | ToolReturned
  /** A person dropped later events. That does not take back the requests that they sent. */
  | { readonly type: 'rewound'; readonly unconfirmed: readonly string[] }
  /** A person edited variables. `null` unsets one. */
  | { readonly type: 'variables-set'; readonly values: Readonly<Record<string, string | null>> }
  /** A person chose another state, or the current one is `missing` from the file. */
  | { readonly type: 'state-set'; readonly state?: StageId; readonly cause: 'chosen' | 'missing' }
  | Failed
  /** A person asked for the reply that a failure cut off. */
  | { readonly type: 'retried' };

export interface Started {
  readonly type: 'started';
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly callId: string;
  /** Absent for a single-prompt agent. */
  readonly state?: StageId;
  readonly inputs: Variables;
  readonly firstSpeaker: 'agent' | 'caller';
  /** The opening message, filled. Without it, an agent that speaks first asks the model. */
  readonly opening?: string;
  readonly file: FileOutline;
}

export interface ModelReplied {
  readonly type: 'model-replied';
  readonly text: string;
  readonly calls: readonly ResolvedCall[];
  /** Absent for a reply that was read from a real call's log. */
  readonly exchange?: Exchange;
}

/** How a reply came about. */
export interface Exchange extends Omit<ModelReply, 'text' | 'calls'> {
  readonly at: number;
  readonly durationMs: number;
  /**
   * As JSON text, which keeps long integers whole, or as version 1 stored it. Absent if it is that
   * of the reply before: a prompt can be far longer than a conversation.
   */
  readonly briefing?: string | Briefing;
  /** The variables that reached the model as `{{name}}`. */
  readonly unfilled: readonly string[];
}

/** A request without the conversation. */
export type Briefing = Omit<ModelRequest, 'messages'>;

export interface ResolvedCall {
  /** As the model made it, but with an id that no other call of the run has. */
  readonly call: ModelCall;
  /** What the platform calls the tool. The model may have known it by an alias. */
  readonly name: string;
  readonly effect: CallEffect;
  /** What the agent says while the tool runs. */
  readonly waitingLine?: string;
  /** Required arguments that the model left out. The platform lets such a call through. */
  readonly missing?: readonly string[];
}

export type CallEffect =
  | MoveEffect
  | { readonly kind: 'extract'; readonly variables: Variables }
  | { readonly kind: 'end' }
  | RunEffect
  /** The call cannot be carried out, and the model is told why. */
  | { readonly kind: 'refuse'; readonly reason: string };

export interface MoveEffect {
  readonly kind: 'move';
  readonly destination: StageId;
  /** Absent in a log of version 1, and where a real call's log does not tell. */
  readonly exit?: ExitId;
  readonly variables: Variables;
}

/** The result has to come from outside, in a `tool-returned` event. */
export interface RunEffect {
  readonly kind: 'run';
  readonly speaksAfter: boolean;
  /** Whether success takes the call away from this agent. */
  readonly handsOver: boolean;
}

/** The result of the call that the run is waiting for. */
export interface ToolReturned {
  readonly type: 'tool-returned';
  readonly result: ToolResult;
  /** What the tool's response variables took from the result. */
  readonly variables: Variables;
  /** What is wrong with a result that sets out as JSON. */
  readonly jsonProblem?: string;
}

export interface FileChanged {
  readonly type: 'file-changed';
  readonly file: FileOutline;
  readonly renamed: readonly { readonly from: StageId; readonly to: StageId }[];
}

/** As much of a file as it takes to notice that it changed, and to follow a renamed state. */
export interface FileOutline {
  readonly revision: string;
  readonly states: readonly StageId[];
}

export interface Failed {
  readonly type: 'failed';
  readonly cause: 'stopped' | 'step-limit' | 'agent' | 'model' | 'tool';
  readonly message: string;
  /** What had arrived of the reply. It is shown, but is no part of the conversation. */
  readonly partialText?: string;
}
