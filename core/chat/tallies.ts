import type { Agent } from '../model/agent';
import { askAgain } from '../runtime/replies/ask-again';
import type { RunEvent } from '../runtime/log/events';
import { outlineOf } from '../runtime/log/file-changes';
import type { ModelPort } from '../runtime/replies/model-port';
import type { TallyColumn } from './protocol';

export interface Round {
  readonly events: readonly RunEvent[];
  /** The reply to ask for again. */
  readonly event: number;
  readonly times: number;
  readonly agent: Agent;
  readonly model: ModelPort;
  /** Stands in until a reply says which model really answered. */
  readonly modelLabel: string;
}

/** As many as fit side by side in a narrow panel. */
const ROUNDS_KEPT = 3;

/** The rounds of "ask again" in one conversation. One runs at a time. */
export class Tallies {
  #finished: readonly TallyColumn[];
  #running: { column: TallyColumn; readonly controller: AbortController } | undefined;

  constructor(
    saved: readonly TallyColumn[],
    private readonly onChange: () => void,
  ) {
    this.#finished = saved.map((column) => ({ ...column, isRunning: false }));
  }

  get columns(): readonly TallyColumn[] {
    return this.#running ? [...this.#finished, this.#running.column] : this.#finished;
  }

  async ask({ events, event, times, agent, model, modelLabel }: Round): Promise<void> {
    if (this.#running) {
      return;
    }
    const column: TallyColumn = {
      event,
      tally: { times, answered: 0, outcomes: [] },
      model: modelLabel,
      revision: outlineOf(agent).revision,
      isRunning: true,
    };
    const running = { column, controller: new AbortController() };
    const update = (change: Partial<TallyColumn>): void => {
      running.column = { ...running.column, ...change };
      this.onChange();
    };
    const credited: ModelPort = {
      async reply(request, options) {
        const reply = await model.reply(request, options);
        update({ model: reply.model ?? modelLabel });
        return reply;
      },
    };
    this.#running = running;
    this.onChange();
    const tally = await askAgain(
      events,
      event,
      { agent: () => agent, model: credited },
      { times, signal: running.controller.signal, onProgress: (tally) => update({ tally }) },
    );
    if (this.#running === running) {
      this.#finish({ ...running.column, tally, isRunning: false });
    }
  }

  /** Stops asking, and keeps the answers so far. */
  cancel(): void {
    this.#running?.controller.abort();
  }

  forget(isGone: (event: number) => boolean): void {
    if (this.#running && isGone(this.#running.column.event)) {
      this.cancel();
      this.#running = undefined;
    }
    this.#finished = this.#finished.filter(({ event }) => !isGone(event));
    this.onChange();
  }

  #finish(column: TallyColumn): void {
    this.#running = undefined;
    if (column.tally.answered > 0 || column.tally.failure) {
      const others = this.#finished.filter(({ event }) => event !== column.event);
      // A round without an answer has only its failure to show, and must not push out a real one.
      const earlier = this.#finished.filter(
        ({ event, tally }) => event === column.event && tally.answered > 0,
      );
      const room = column.tally.answered > 0 ? ROUNDS_KEPT - 1 : ROUNDS_KEPT;
      this.#finished = [...others, ...earlier.slice(-room), column];
    }
    this.onChange();
  }
}
