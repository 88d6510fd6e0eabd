import type { ExitId, StageId } from '../../model/agent';
import type {
  Exchange,
  Failed,
  FileChanged,
  FileOutline,
  ResolvedCall,
  RunEffect,
  UnlistedValue,
} from './events';
import type { ModelMessage } from '../replies/model-port';
import type { ToolResult } from '../tools/tool-port';
import type { Clock, Variables } from '../variables/variables';
import type { NodeNames } from './node-names';
import { ARRIVAL, type Trail, type Visit } from './visit';
import type { TestedExit, Via, Why } from './why';

/** Where a conversation stands: the fold of its events, as plain JSON. */
export interface Run {
  /** How many events went into it. */
  readonly eventCount: number;
  readonly callId: string;
  readonly startedAt: number;
  /** Where a real call's own clock stands. Any other call goes by the time of day. */
  readonly ownTime?: number;
  readonly file: FileOutline;
  /** Absent for a single-prompt agent. */
  readonly state?: StageId;
  readonly previousState?: StageId;
  /** Every state that the call has been in, in order, by its latest id. */
  readonly route: readonly StageId[];
  readonly nodes?: NodeNames;
  readonly visit: Visit;
  readonly trail: Trail;
  /** What was given, collected or edited. `currentVariables` adds the file's defaults. */
  readonly variables: Variables;
  /** What the conversation itself stored. */
  readonly collected: Variables;
  /** How many lines the caller has said. */
  readonly turn: number;
  readonly entries: readonly Entry[];
  /** The history as the model is given it, less the results that are still to come. */
  readonly messages: readonly ModelMessage[];
  /** The calls of the last reply that have no result yet. The first waits for a tool. */
  readonly pending: readonly PendingCall[];
  /** The variables that have been reported as reaching the model unfilled. */
  readonly unfilled: readonly string[];
  /** The tools whose latest request was sent to a real host and has had no answer. */
  readonly unconfirmed: readonly string[];
  /** Whether the agent's turn goes on. In a flow that need not take a model. */
  readonly owesReply: boolean;
  /** Whether, since the caller last spoke, the agent has said more than that they should wait. */
  readonly hasAnswered: boolean;
  /** Replies since the caller last spoke or, in a flow, since the last move. */
  readonly steps: number;
  readonly ended?: 'hang-up' | 'hand-over';
  /** What cut the agent's turn short, until the conversation goes on. */
  readonly failure?: Failed;
}

export interface PendingCall extends ResolvedCall {
  /** The event of the reply that holds the call, and where the run stood when that was made. */
  readonly origin: { readonly event: number } & Pick<Run, 'state' | 'previousState'>;
  /** Whether a person made the call, in the model's place. */
  readonly isWalked: boolean;
  /** The real host that it was sent to. */
  readonly sentTo?: string;
}

/** One thing to draw. */
export type Entry = EntryPlace & EntryContent;

export interface EntryPlace {
  /** The index of the event behind it: the place to rewind to, or the reply to inspect. */
  readonly event: number;
  readonly turn: number;
  /** The state that it happened in. For a move, the one that was left. */
  readonly state?: StageId;
}

export type EntryContent =
  | { readonly kind: 'caller'; readonly text: string }
  | {
      readonly kind: 'agent';
      readonly text: string;
      readonly source: 'opening' | 'model' | 'waiting-line' | 'static';
    }
  | MoveContent
  | ({ readonly kind: 'tool' } & SettledCall)
  | { readonly kind: 'notice'; readonly level: 'info' | 'warning'; readonly notice: Notice }
  | ({ readonly kind: 'failure' } & Omit<Failed, 'type'>);

/** A state is left by a call, and a node for a reason. */
export interface MoveContent extends Partial<SettledCall> {
  readonly kind: 'move';
  readonly to: StageId;
  readonly exit?: ExitId;
  readonly variables: Variables;
  readonly via?: Via;
  readonly why?: Why;
}

export interface SettledCall {
  readonly callId: string;
  readonly name: string;
  /** As the model wrote them. */
  readonly arguments: string;
  readonly result: ToolResult;
  /** What the call stored. */
  readonly variables: Variables;
}

/** `describeNotice` puts one into words. */
export type Notice =
  | { readonly about: 'unfilled'; readonly names: Exchange['unfilled'] }
  | { readonly about: 'leak'; readonly leaks: readonly string[] }
  | {
      readonly about: 'missing-arguments';
      readonly tool: string;
      readonly names: readonly string[];
      readonly isWalked: boolean;
    }
  | ({ readonly about: 'unlisted-value'; readonly tool: string } & UnlistedValue)
  | {
      readonly about: 'placeholder-sent';
      readonly tool: string;
      readonly placeholders: readonly string[];
    }
  | { readonly about: 'broken-json'; readonly tool: string; readonly problem: string }
  | { readonly about: 'dead-air'; readonly tool: string }
  | { readonly about: 'model'; readonly note: string }
  | { readonly about: 'silence' | 'empty-reply' | 'hang-up' | 'hand-over' }
  | { readonly about: 'none-chosen'; readonly isWalked: boolean }
  | { readonly about: 'no-arguments'; readonly tool: string; readonly text: string }
  | { readonly about: 'unsaid'; readonly text: string }
  | { readonly about: 'node-passed'; readonly reason: string }
  | {
      readonly about: 'stuck' | 'stayed';
      readonly state: StageId;
      readonly tests: readonly TestedExit[];
    }
  | { readonly about: 'file-changed'; readonly renamed: FileChanged['renamed'] }
  | { readonly about: 'variables-set'; readonly names: readonly string[] }
  | {
      readonly about: 'state-chosen' | 'state-missing';
      readonly from?: StageId;
      readonly to?: StageId;
    };

export type Work =
  | { readonly kind: 'reply' }
  | { readonly kind: 'tool'; readonly call: PendingCall; readonly effect: RunEffect }
  | { readonly kind: 'caller' }
  | { readonly kind: 'ended' };

/** Whether a tool or a state's transition was called. A flow's move is no call. */
export function isCall<Each extends Entry>(entry: Each): entry is Each & SettledCall {
  return 'callId' in entry;
}

/** What the run is waiting for. */
export function next(run: Run): Work {
  const call = run.pending[0];
  if (call?.effect.kind === 'run') {
    return { kind: 'tool', call, effect: call.effect };
  }
  if (run.ended) {
    return { kind: 'ended' };
  }
  return { kind: run.owesReply ? 'reply' : 'caller' };
}

/** The time that the call's variables tell. */
export function timeIn({ ownTime }: Run, clock: Clock = Date.now): number {
  return ownTime ?? clock();
}

/** `{ ...run, ...change }`. Each event copies a run several times, and V8 spreads one slowly. */
export function updated(run: Run, change: Partial<Run>): Run {
  const copy = {
    eventCount: run.eventCount,
    callId: run.callId,
    startedAt: run.startedAt,
    ownTime: run.ownTime,
    file: run.file,
    state: run.state,
    previousState: run.previousState,
    route: run.route,
    nodes: run.nodes,
    visit: run.visit,
    trail: run.trail,
    variables: run.variables,
    collected: run.collected,
    turn: run.turn,
    entries: run.entries,
    messages: run.messages,
    pending: run.pending,
    unfilled: run.unfilled,
    unconfirmed: run.unconfirmed,
    owesReply: run.owesReply,
    hasAnswered: run.hasAnswered,
    steps: run.steps,
    ended: run.ended,
    failure: run.failure,
  } satisfies Record<keyof Run, unknown>;
  return Object.assign(copy, change);
}

export function withEntry(run: Run, content: EntryContent, place?: Partial<EntryPlace>): Run {
  const entry = { event: run.eventCount, turn: run.turn, state: run.state, ...place, ...content };
  return updated(run, { entries: [...run.entries, entry] });
}

export function withMessage(run: Run, message: ModelMessage): Run {
  return updated(run, { messages: [...run.messages, message] });
}

export function inState(run: Run, state: StageId | undefined): Run {
  const route = state === undefined ? run.route : [...run.route, state];
  return updated(withWithheld(run), { state, previousState: run.state, route, visit: ARRIVAL });
}

export function withVisit(run: Run, change: Partial<Visit>): Run {
  return updated(run, { visit: { ...run.visit, ...change } });
}

export function withCollected(run: Run, variables: Variables): Run {
  return updated(run, {
    variables: { ...run.variables, ...variables },
    collected: { ...run.collected, ...variables },
  });
}

/** Lets in the result of a tool that its node did not wait for. */
export function withWithheld(run: Run): Run {
  const { withheld } = run.visit;
  return withheld ? withVisit(withCollected(run, withheld), { withheld: undefined }) : run;
}
