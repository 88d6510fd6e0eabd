import type { StageId } from '../model/agent';
import type { Tally } from '../runtime/replies/ask-again';
import type { CallInput } from '../runtime/variables/call-inputs';
import type { Divergence } from '../runtime/transcripts/import-call';
import type { Inspection } from '../runtime/replies/inspect';
import type { Task } from '../runtime/log/events';
import type { NodeNames } from '../runtime/log/node-names';
import type { Entry } from '../runtime/log/run';
import type { Variables } from '../runtime/variables/variables';
import type { Refusal } from '../syntax/refusal';

/** From the extension to the page. */
export type ChatMessage =
  | { readonly type: 'view'; readonly view: ChatView }
  /** More of the reply that is under way. */
  | { readonly type: 'text'; readonly piece: string };

/** From the page to the extension. `event` is an index into the log. */
export type ChatIntent =
  | ({ readonly type: 'start' } & StartChoice)
  | { readonly type: 'show-setup' | 'close-setup' | 'restart' | 'stop' | 'continue' }
  | { readonly type: 'say'; readonly text: string }
  | ({ readonly type: 'walk' } & WalkReply)
  | { readonly type: 'set-variable'; readonly name: string; readonly value: string | null }
  | { readonly type: 'move-to' | 'reveal-state'; readonly state: StageId }
  /** With `text`, the caller says that in place of the line at `event`. */
  | { readonly type: 'rewind'; readonly event: number; readonly text?: string }
  /** Without `event`, it closes the inspection. */
  | { readonly type: 'inspect'; readonly event?: number }
  | { readonly type: 'ask-again'; readonly event: number; readonly times: number }
  | { readonly type: 'clear-tallies'; readonly event: number }
  | { readonly type: 'cancel-tally' | 'save-as-test' | 'pick-earlier' }
  | ({ readonly type: 'give-result' } & TypedResult)
  | { readonly type: 'skip-tool' | 'call-live' }
  | { readonly type: 'reveal-entry'; readonly entry: Entry }
  | { readonly type: 'pick-model' | 'export' | 'open-call' | 'open-mocks' | 'open-inspection' };

/** What the page keeps across a reload. The conversation itself is kept by the extension. */
export interface PageState {
  readonly version: 1;
  readonly uri: string;
  readonly draft: string;
}

export interface StartChoice {
  /** Absent for whichever state the file starts in. */
  readonly state?: string;
  readonly inputs: Variables;
}

export interface WalkReply {
  /** The id of the step that it answers. */
  readonly step: number;
  readonly text: string;
  readonly call?: { readonly name: string; readonly arguments: string };
}

export interface TypedResult {
  readonly text: string;
  /** Only for a question that has a verdict. */
  readonly fails?: boolean;
  readonly remember: 'no' | 'any-arguments' | 'these-arguments';
}

/** All that the page draws. */
export interface ChatView {
  readonly uri: string;
  readonly fileName: string;
  /** Why the file cannot be run as it stands. */
  readonly problem?: string;
  readonly model: ModelLabel;
  readonly states: readonly StageId[];
  readonly nodes: NodeNames;
  /** Drawn in place of the call, if there is one. */
  readonly setup?: SetupView;
  readonly call?: CallView;
  /** Whether there is a replaced conversation to go back to. */
  readonly hasEarlier: boolean;
}

export interface ModelLabel {
  readonly isWalk: boolean;
  readonly label: string;
  readonly detail: string;
}

export interface SetupView {
  /** What the form starts out with. */
  readonly choice: StartChoice;
  readonly startingState?: string;
  readonly inputs: readonly CallInput[];
  /** Why the last attempt to start failed. */
  readonly refusal?: string;
}

export interface CallView {
  readonly state?: StageId;
  readonly route: readonly StageId[];
  readonly variables: readonly VariableRow[];
  readonly blocks: readonly Block[];
  readonly activity: Activity;
  /** The model behind the latest reply, as its endpoint named it. */
  readonly answeredBy?: string;
  /** What there is to know about a call that began as a real one. */
  readonly origin?: string;
  readonly divergence?: Divergence;
  /** The event to show first. `serial` grows with each log that is opened. */
  readonly focus?: { readonly event: number | undefined; readonly serial: number };
  readonly inspection?: InspectionView;
  readonly tallies: readonly TallyColumn[];
}

export interface InspectionView extends Omit<Inspection, 'request'> {
  readonly event: number;
  readonly request: Omit<Inspection['request'], 'tools'>;
  /** As JSON text, since a message to a page cannot hold a long integer. */
  readonly tools: { readonly count: number; readonly json: string };
}

export interface VariableRow {
  readonly name: string;
  readonly value: string;
  /** Whether the value is the file's default, which cannot be unset. */
  readonly isDefault: boolean;
}

/** The entries that one event left behind. */
export interface Block {
  readonly event: number;
  readonly entries: readonly Entry[];
  /** Present for a reply. One that was read from a real call's log has no request to inspect. */
  readonly reply?: { readonly canInspect: boolean };
  /** Whether it is a failure that the conversation has gone on from. */
  readonly isPastFailure: boolean;
  /** A sentence for each guarantee that is first broken here. */
  readonly broken?: readonly string[];
}

/** What the call is doing, or waiting for. */
export type Activity =
  | { readonly kind: 'listening' | 'failed' | 'ended' }
  /** Work is pending, but nobody has asked for it since the log was loaded. */
  | { readonly kind: 'paused' }
  /** `wait` says why nothing is arriving. */
  | { readonly kind: 'replying'; readonly text: string; readonly wait?: string }
  | { readonly kind: 'running-tool'; readonly name: string }
  | { readonly kind: 'asking-result'; readonly question: ToolQuestion }
  | { readonly kind: 'walking'; readonly step: WalkStep };

export interface ToolQuestion {
  readonly name: string;
  /** Each as text to show. */
  readonly args: Variables;
  /** Whether an earlier request of the tool was sent and has had no answer. */
  readonly isRepeat: boolean;
  /** Whether the answer is that it went through or failed, as for a transfer. */
  readonly hasVerdict: boolean;
  readonly responseVariables: readonly { readonly name: string; readonly path: string }[];
  /** Absent while the agent has no file that mocks could be kept beside. */
  readonly mockFileName?: string;
  readonly live: { readonly host: string } | Refusal;
}

export interface WalkStep {
  /** Differs from one step to the next, but not when the file or a variable is edited. */
  readonly id: number;
  /** The title of the state or the node. */
  readonly state?: string;
  readonly task?: Task;
  readonly generalPrompt?: string;
  readonly statePrompt?: string;
  readonly options: readonly WalkOption[];
}

export interface WalkOption {
  readonly kind: 'move' | 'jump' | 'back' | 'call' | 'end';
  /** The destination, or the tool's name. */
  readonly label: string;
  readonly functionName: string;
  readonly description: string;
  readonly fields: readonly WalkField[];
}

export interface WalkField {
  readonly name: string;
  readonly description: string;
  readonly isRequired: boolean;
  /** `json` is for lists and objects. */
  readonly kind: 'text' | 'number' | 'json';
  /** Each as JSON. */
  readonly choices?: readonly string[];
}

/** One round of asking a reply again. */
export interface TallyColumn {
  readonly event: number;
  readonly tally: Tally;
  readonly model: string;
  /** Tells whether the file changed between two rounds. */
  readonly revision: string;
  readonly isRunning: boolean;
}
