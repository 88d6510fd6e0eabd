import type { Agent, StageId } from '../model/agent';
import { Conversation } from '../runtime/conversation';
import { drive, type Ports } from '../runtime/drive';
import type { RunEvent } from '../runtime/log/events';
import type { ModelPort, ModelReply } from '../runtime/replies/model-port';
import { next, type Run } from '../runtime/log/run';
import type { Refusal } from '../syntax/refusal';
import type { WalkReply } from './protocol';
import { stepId, toModelReply } from './walk';

export interface SessionPorts extends Pick<Ports, 'tools'> {
  readonly agent: () => Agent | Refusal;
  /** Gives nothing in Walk. */
  readonly modelFor: (agent: Agent) => ModelPort | undefined;
  readonly onChange: () => void;
  readonly onText: (piece: string) => void;
}

/** One conversation, and what a person can do to it. What does not fit the moment is ignored. */
export class ChatSession {
  #conversation: Conversation;
  #driving: AbortController | undefined;
  #streamed = '';
  #wait: string | undefined;

  constructor(
    events: readonly RunEvent[],
    private readonly ports: SessionPorts,
  ) {
    this.#conversation = this.#follow(events);
    // The answer to a request that was under way can no longer arrive.
    if (this.run.pending[0]?.sentTo !== undefined) {
      const message = 'Interrupted while a tool was running.';
      this.#conversation.append({ type: 'failed', cause: 'stopped', message });
    }
  }

  get events(): readonly RunEvent[] {
    return this.#conversation.events;
  }

  get run(): Run {
    return this.#conversation.run;
  }

  get isDriving(): boolean {
    return this.#driving !== undefined;
  }

  /** What has arrived of the reply that is under way. */
  get streamed(): string {
    return this.#streamed;
  }

  /** Why the model keeps that reply waiting, while it does. */
  get wait(): string | undefined {
    return this.#wait;
  }

  async say(text: string): Promise<void> {
    if (!this.isDriving && !this.run.ended) {
      this.#conversation.append({ type: 'caller-said', text });
      await this.#drive();
    }
  }

  /** Does the pending work, or tries again after a failure. */
  async continue(): Promise<void> {
    if (this.isDriving) {
      return;
    }
    if (this.run.failure) {
      this.#conversation.append({ type: 'retried' });
    }
    await this.#drive();
  }

  /** Gives the reply that the run is waiting for, in the model's place. */
  async walk(reply: WalkReply): Promise<void> {
    // A second press of Enter must not answer the step that the first one led to.
    const isCurrent = reply.step === stepId(this.run) && next(this.run).kind === 'reply';
    if (isCurrent && !this.isDriving) {
      await this.#drive(toModelReply(reply));
    }
  }

  /** Forgets `event` and all after it. Then the caller says `text`, or the agent replies anew. */
  async rewind(event: number, text?: string): Promise<void> {
    const { unconfirmed } = this.run;
    const kept = this.events.slice(0, Math.max(event, 1));
    this.#replace(unconfirmed.length > 0 ? [...kept, { type: 'rewound', unconfirmed }] : kept);
    if (text !== undefined) {
      this.#conversation.append({ type: 'caller-said', text });
    }
    await this.#drive();
  }

  setVariable(name: string, value: string | null): void {
    this.#conversation.append({ type: 'variables-set', values: { [name]: value } });
  }

  /** A node then does what it does on arrival. */
  async moveTo(state: StageId): Promise<void> {
    if (!this.isDriving) {
      this.#conversation.append({ type: 'state-set', state, cause: 'chosen' });
      if (this.run.nodes) {
        await this.#drive();
      }
    }
  }

  stop(): void {
    this.#driving?.abort();
  }

  /** Drops the work that is under way. Unlike `stop`, it leaves no mark in the log. */
  pause(): void {
    this.#replace(this.events);
  }

  async #drive(walked?: ModelReply): Promise<void> {
    const driving = new AbortController();
    this.#driving = driving;
    this.#wait = undefined;
    this.ports.onChange();
    const { agent, tools } = this.ports;
    const isWalk = walked !== undefined || !this.#chosenModel();
    await drive(
      this.#conversation,
      { agent, tools, model: this.#modelPort(walked) },
      {
        signal: driving.signal,
        // The cap guards against a model that loops. A person may take as many steps as they like.
        maxSteps: isWalk ? Infinity : undefined,
        onText: (piece) => {
          this.#streamed += piece;
          this.ports.onText(piece);
        },
        onWait: (reason) => {
          if (!driving.signal.aborted) {
            this.#wait = reason;
            this.ports.onChange();
          }
        },
      },
    );
    if (this.#driving === driving) {
      this.#driving = undefined;
      this.ports.onChange();
    }
  }

  /**
   * In Walk the run pauses at each reply, and no request stays open. So the person always answers
   * the file and the variables as they are now, and a reload loses nothing.
   */
  #modelPort(walked: ModelReply | undefined): ModelPort {
    const given = walked ? [walked] : [];
    return {
      reply: async (request, options) => {
        const reply = given.shift() ?? this.#chosenModel()?.reply(request, options);
        if (!reply) {
          this.pause();
          throw new Error('Paused for a person to reply.');
        }
        return reply;
      },
    };
  }

  #chosenModel(): ModelPort | undefined {
    const agent = this.ports.agent();
    return 'reason' in agent ? undefined : this.ports.modelFor(agent);
  }

  /** A drive that is cut off here writes its last event to the old conversation, unheard. */
  #replace(events: readonly RunEvent[]): void {
    this.stop();
    this.#driving = undefined;
    this.#streamed = '';
    this.#conversation = this.#follow(events);
    this.ports.onChange();
  }

  #follow(events: readonly RunEvent[]): Conversation {
    const conversation = new Conversation(events, (event) => {
      if (conversation !== this.#conversation) {
        return;
      }
      if (event.type !== 'variables-set') {
        this.#streamed = '';
      }
      this.ports.onChange();
    });
    return conversation;
  }
}
