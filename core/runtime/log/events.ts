import type { ExitId, StageId } from '../../model/agent';
import type { ModelCall, ModelReply, ModelRequest } from '../replies/model-port';
import type { ToolResult } from '../tools/tool-port';
import type { Variables } from '../variables/variables';
import type { NodeNames } from './node-names';
import type { TestedExit, Via, Why } from './why';

/**
 * What reached a run from outside, as plain JSON. An event records all that was read from the
 * agent, so a log folds to the same run whatever becomes of the file.
 */
export type RunEvent =
  | Started
  | ModelReplied
  | DecidedEvent
  | FileChanged
  /** `at` is when a real caller said it, where the log tells. */
  | { readonly type: 'caller-said'; readonly text: string; readonly at?: number }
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

/** What a flow's file decides, with no model. The same file and history give the same event. */
export type DecidedEvent =
  | ({ readonly type: 'moved' } & NodeMove)
  /** A static text, filled. */
  | { readonly type: 'agent-said'; readonly text: string }
  /** The node's tool has no arguments to write, or the node hangs up. */
  | { readonly type: 'node-called'; readonly call: ResolvedCall }
  /** The node cannot be run, and the call goes straight to its exits. */
  | { readonly type: 'node-passed'; readonly reason: string }
  /** The agent's turn is over. A silent node that finds no way on is stuck. */
  | { readonly type: 'stayed'; readonly isStuck: boolean; readonly tests: readonly TestedExit[] };

export interface NodeMove {
  readonly to: StageId;
  readonly exit?: ExitId;
  readonly via: Via;
  readonly why: Why;
}

/** What a flow asks of the model. */
export type Task =
  /** Words, or a call of one of the node's tools. It cannot move. */
  | 'speak'
  /** A move, or else what `speak` gives. */
  | 'turn'
  /** A move, or none. */
  | 'choose'
  /** The arguments of the tool that the node runs. */
  | 'arguments';

/** Whether the words of a reply are for the caller. */
export function isSpoken(task: Task | undefined): boolean {
  return task !== 'choose' && task !== 'arguments';
}

export interface Started {
  readonly type: 'started';
  /** Milliseconds since 1970. */
  readonly at: number;
  /** Set if `at` is a real call's time, which then holds for all that follows. */
  readonly hasOwnClock?: boolean;
  /** Set for a real call whose log has words only, so that its moves and tool calls are unknown. */
  readonly lacksRoute?: boolean;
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
  /** Absent outside a flow, and in a real call's log. */
  readonly task?: Task;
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
  /** Values that are none of their argument's choices. They go through too. */
  readonly unlisted?: readonly UnlistedValue[];
  /** Set if it is the call that a flow's node is there to make. */
  readonly byNode?: { readonly waits: boolean };
  /** The model was asked for this call and did not make it, so it has no arguments. */
  readonly wasOmitted?: boolean;
}

export interface UnlistedValue {
  readonly name: string;
  readonly value: string;
  readonly choices: readonly string[];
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
  /** Both are set in a flow. */
  readonly via?: Via;
  readonly why?: Why;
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
  /** The `{{…}}` that were among the arguments, constants included. */
  readonly placeholders?: readonly string[];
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
  readonly nodes?: NodeNames;
}

export interface Failed {
  readonly type: 'failed';
  readonly cause: 'stopped' | 'step-limit' | 'agent' | 'model' | 'tool';
  readonly message: string;
  /** What had arrived of the reply. It is shown, but is no part of the conversation. */
  readonly partialText?: string;
}
