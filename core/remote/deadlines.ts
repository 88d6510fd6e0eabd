import { untilAborted } from '../runtime/interruption';
import type { ReplyOptions } from '../runtime/replies/model-port';
import { ModelError } from './endpoint-failure';
import { sleep } from './sleep';

/** A model on a CPU can take minutes to read a long prompt. */
export const DEFAULT_TIMEOUT_SECONDS = 600;

/** A timer set further ahead than about 24 days fires at once. */
const LONGEST_TIMEOUT_SECONDS = 2_000_000;
const SILENCE_WORTH_TELLING_MS = 10_000;

export interface TimeLimit {
  /** Whom we wait for: an endpoint's address, or a model's name. */
  readonly who: string;
  /** For the whole reply, retries included. A silence may last half as long. */
  readonly seconds: number;
  /** How the user allows more. */
  readonly wayOut: string;
}

export function isTimeout(seconds: unknown): seconds is number {
  return typeof seconds === 'number' && seconds > 0;
}

/** Rejects when a deadline passes or the user stops, even if the work ignores its signal. */
export async function withinDeadlines<T>(
  limit: TimeLimit,
  options: ReplyOptions,
  work: (watch: ReplyWatch) => Promise<T>,
): Promise<T> {
  const watch = new ReplyWatch(limit, options);
  try {
    return await untilAborted(watch.signal, () => work(watch));
  } catch (error) {
    watch.signal.throwIfAborted();
    throw error;
  } finally {
    watch.end();
  }
}

/** Times one reply, and tells the user what it is waiting for. */
export class ReplyWatch {
  /** Fires on Stop, at a deadline, and once the reply is over. */
  readonly signal: AbortSignal;
  private readonly over = new AbortController();
  private readonly totalMs: number;
  private readonly startedAt = Date.now();
  private readonly totalTimer: ReturnType<typeof setTimeout>;
  private silenceTimers: ReturnType<typeof setTimeout>[] = [];
  private hasBegun = false;
  private isTelling = false;

  constructor(
    private readonly limit: TimeLimit,
    private readonly options: ReplyOptions,
  ) {
    this.signal = AbortSignal.any([options.signal, this.over.signal]);
    this.totalMs = Math.min(limit.seconds, LONGEST_TIMEOUT_SECONDS) * 1000;
    this.totalTimer = setTimeout(() => this.giveUp(this.outOfTime()), this.totalMs);
  }

  get remainingMs(): number {
    return this.startedAt + this.totalMs - Date.now();
  }

  /** A request has gone out. A reply that comes whole is rightly silent until it is done. */
  asked(reply: 'streamed' | 'whole'): void {
    const { who } = this.limit;
    const time = inSeconds(reply === 'whole' ? this.totalMs : this.silenceMs);
    this.timeSilence(
      `Waiting for ${who} to answer, for up to ${time}.`,
      reply === 'whole' ? undefined : `${who} did not begin to answer within ${time}.`,
    );
  }

  /** A part of the reply has come, be it text, a call or reasoning. */
  heard(): void {
    const stalled = `The reply from ${this.limit.who} stalled`;
    const time = inSeconds(this.silenceMs);
    this.hasBegun = true;
    this.timeSilence(
      `${stalled}. Waiting for more, for up to ${time}.`,
      `${stalled}: nothing more came for ${time}.`,
    );
  }

  text(piece: string): void {
    if (!this.signal.aborted) {
      this.options.onText?.(piece);
    }
  }

  /** A wait of our own, which is no silence of the model's. */
  async pause(milliseconds: number, reason: string): Promise<void> {
    this.clearSilence();
    this.tell(reason);
    await sleep(milliseconds, this.signal);
  }

  end(): void {
    clearTimeout(this.totalTimer);
    this.clearSilence();
    this.over.abort();
  }

  private get silenceMs(): number {
    return this.totalMs / 2;
  }

  private outOfTime(): string {
    const { who } = this.limit;
    const time = inSeconds(this.totalMs);
    return this.hasBegun
      ? `${who} had not finished its reply after ${time}.`
      : `${who} did not answer within ${time}.`;
  }

  private timeSilence(waiting: string, failure: string | undefined): void {
    this.clearSilence();
    if (this.signal.aborted) {
      return;
    }
    const tellAfterMs = Math.min(SILENCE_WORTH_TELLING_MS, this.silenceMs / 2);
    this.silenceTimers.push(setTimeout(() => this.tell(waiting), tellAfterMs));
    if (failure) {
      this.silenceTimers.push(setTimeout(() => this.giveUp(failure), this.silenceMs));
    }
  }

  private clearSilence(): void {
    this.silenceTimers.forEach(clearTimeout);
    this.silenceTimers = [];
    if (this.isTelling) {
      this.tell(undefined);
    }
  }

  private tell(reason: string | undefined): void {
    this.isTelling = reason !== undefined;
    this.options.onWait?.(reason);
  }

  private giveUp(cause: string): void {
    this.over.abort(new ModelError(`${cause} ${this.limit.wayOut}`));
  }
}

export function inSeconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(1))} s`;
}
