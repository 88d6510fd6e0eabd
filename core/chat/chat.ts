import type { Agent } from '../model/agent';
import type { Guarantee } from '../model/guarantee';
import { firstStage, stageIds, stageNamed } from '../model/stages';
import { callInputs } from '../runtime/variables/call-inputs';
import { inspectReply, type Inspection } from '../runtime/replies/inspect';
import { outlineOf } from '../runtime/log/file-changes';
import { withGoneNodes } from '../runtime/log/node-names';
import { startEvent, type StartOptions } from '../runtime/start';
import type { CallLog } from '../runtime/transcripts/call-log';
import { followLog } from '../runtime/transcripts/import-call';
import type { Variables } from '../runtime/variables/variables';
import { inspectionView, sessionView } from './call-view';
import { withReplaced } from './earlier-calls';
import type { CallView, ChatView, ModelLabel, SetupView, StartChoice } from './protocol';
import { noteOnRealCall } from './real-call';
import { routeIn, type ChatRoute } from './route';
import { ChatSession, type SessionPorts } from './session';
import type { CallRecord, ChatMemory } from './storage';
import { Tallies } from './tallies';
import { ToolResults, type LiveCalls, type MockStore } from './tool-results';

export interface ChatPorts extends Omit<SessionPorts, 'tools'> {
  readonly modelLabel: () => ModelLabel;
  readonly guarantees?: () => readonly Guarantee[];
  readonly mocks: MockStore;
  readonly liveCalls: LiveCalls;
}

interface Call extends Pick<CallRecord, 'chosenState' | 'isRealCall' | 'divergence'> {
  readonly session: ChatSession;
  readonly tallies: Tallies;
  readonly inspected?: number;
  readonly focus?: CallView['focus'];
}

/** All that one panel knows: the form that starts a call, and the call. It needs no editor. */
export class Chat {
  readonly toolResults: ToolResults;
  #inputs: Variables;
  #call: Call | undefined;
  #earlier: readonly CallRecord[];
  #logsOpened = 0;
  /** Present while the form is shown. */
  #setup: { readonly state?: string; readonly refusal?: string } | undefined = {};

  constructor(
    memory: ChatMemory,
    private readonly ports: ChatPorts,
  ) {
    this.toolResults = new ToolResults(ports.mocks, ports.liveCalls, ports.onChange);
    this.#inputs = memory.inputs;
    this.#earlier = memory.earlier ?? [];
    if (memory.call) {
      this.load(memory.call);
    }
  }

  get session(): ChatSession | undefined {
    return this.#call?.session;
  }

  get tallies(): Tallies | undefined {
    return this.#call?.tallies;
  }

  get memory(): ChatMemory {
    const call = this.#call && {
      events: this.#call.session.events,
      chosenState: this.#call.chosenState,
      isRealCall: this.#call.isRealCall,
      divergence: this.#call.divergence,
      tallies: this.#call.tallies.columns,
    };
    return { inputs: this.#inputs, call, earlier: this.#earlier };
  }

  get route(): ChatRoute | undefined {
    const agent = this.ports.agent();
    return this.session && routeIn('reason' in agent ? undefined : agent, this.session.run);
  }

  get inspection(): (Inspection & { readonly event: number }) | undefined {
    const event = this.#call?.inspected;
    if (event === undefined || !this.session) {
      return undefined;
    }
    const inspection = inspectReply(this.session.events, event);
    return inspection && { ...inspection, event };
  }

  view(): Omit<ChatView, 'uri' | 'fileName'> {
    const read = this.ports.agent();
    const agent = 'reason' in read ? undefined : read;
    const model = this.ports.modelLabel();
    const { inspection } = this;
    const logged = this.session?.run.nodes;
    const surroundings = {
      agent,
      isWalk: model.isWalk,
      question: this.toolResults.question,
      guarantees: this.ports.guarantees?.() ?? [],
    };
    return {
      problem: 'reason' in read ? read.reason : undefined,
      model,
      states: agent ? stageIds(agent) : [],
      nodes: agent ? withGoneNodes(outlineOf(agent).nodes, logged) : logged,
      setup: this.#setupView(agent),
      hasEarlier: this.#earlier.length > 0,
      call: this.#call && {
        ...sessionView(this.#call.session, surroundings),
        origin: this.#call.isRealCall ? noteOnRealCall(agent, this.#call.session) : undefined,
        divergence: this.#call.divergence,
        focus: this.#call.focus,
        inspection: inspection && inspectionView(inspection),
        tallies: this.#call.tallies.columns,
      },
    };
  }

  /** Throws the reason if the file cannot be run. */
  runnableAgent(): Agent {
    const agent = this.ports.agent();
    if ('reason' in agent) {
      throw new Error(agent.reason);
    }
    return agent;
  }

  /** The call that is going on stays until another one starts. */
  showSetup(state = this.#call?.chosenState, refusal?: string): void {
    this.#setup = { state, refusal };
    this.ports.onChange();
  }

  closeSetup(): void {
    if (this.#call) {
      this.#setup = undefined;
      this.ports.onChange();
    }
  }

  async start({ state, inputs }: StartChoice): Promise<void> {
    this.#inputs = inputs;
    await this.#begin({ state, inputs });
  }

  async restart(): Promise<void> {
    const first = this.session?.events[0];
    if (first?.type === 'started') {
      // A real call's inputs are the caller's data too.
      const { inputs, at, hasOwnClock } = first;
      const choice = {
        state: this.#call?.chosenState,
        inputs,
        ...(hasOwnClock && { at, hasOwnClock }),
      };
      await this.#begin(choice, this.#call?.isRealCall);
    }
  }

  /** Shows a real call, at one of its events if given. Throws the reason if it cannot. */
  openLog(log: CallLog, event?: number): void {
    if (log.items.length === 0) {
      throw new Error("This call's log has no transcript, so there is nothing to show.");
    }
    const { events, divergence } = followLog(log, this.runnableAgent());
    this.load({ events, divergence, isRealCall: true });
    this.#call &&= { ...this.#call, focus: { event, serial: ++this.#logsOpened } };
  }

  /** Shows a conversation and runs nothing. The current one joins the earlier ones. */
  load(record: CallRecord): void {
    const { events, chosenState, isRealCall, divergence, tallies = [] } = record;
    const others = this.#earlier.filter((each) => each !== record);
    const replaced = this.memory.call;
    this.endCall();
    this.#earlier = withReplaced(others, replaced);
    this.#call = {
      session: new ChatSession(events, { ...this.ports, tools: this.toolResults.ports }),
      tallies: new Tallies(tallies, this.ports.onChange),
      chosenState,
      isRealCall,
      divergence,
    };
    this.closeSetup();
  }

  /** Forgets the conversation, and the earlier ones with it. */
  endCall(): void {
    this.session?.pause();
    this.tallies?.cancel();
    this.#call = undefined;
    this.#earlier = [];
    this.showSetup();
  }

  async rewind(event: number, text?: string): Promise<void> {
    if (!this.#call) {
      return;
    }
    const { session, tallies, divergence } = this.#call;
    const stillDiverges = divergence !== undefined && divergence.event < event;
    this.#call = {
      ...this.#call,
      divergence: stillDiverges ? divergence : undefined,
      inspected: undefined,
      focus: this.#call.focus && { ...this.#call.focus, event: undefined },
    };
    tallies.forget((each) => each >= event);
    await session.rewind(event, text);
  }

  inspect(event: number | undefined): void {
    this.#call &&= { ...this.#call, inspected: event };
    this.ports.onChange();
  }

  async askAgain(event: number, times: number): Promise<void> {
    const agent = this.runnableAgent();
    const model = this.ports.modelFor(agent);
    if (model && this.#call) {
      const { events } = this.#call.session;
      const modelLabel = this.ports.modelLabel().label;
      await this.#call.tallies.ask({ events, event, times, agent, model, modelLabel });
    }
  }

  async #begin(options: StartOptions, isRealCall?: boolean): Promise<void> {
    const { state } = options;
    const started = startEvent(this.runnableAgent(), options);
    if ('reason' in started) {
      this.showSetup(state, started.reason);
      return;
    }
    this.load({ events: [started], chosenState: state, isRealCall });
    await this.session?.continue();
  }

  #setupView(agent: Agent | undefined): SetupView | undefined {
    const chosen = this.#setup?.state;
    return (
      this.#setup && {
        choice: { state: (agent && stageNamed(agent, chosen)?.id) ?? chosen, inputs: this.#inputs },
        startingState: agent && firstStage(agent)?.id,
        inputs: agent ? callInputs(agent) : [],
        refusal: this.#setup.refusal,
      }
    );
  }
}
