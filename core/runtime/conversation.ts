import { isList, isRecord } from '../syntax/json-node';
import type { RunEvent } from './log/events';
import type { Run } from './log/run';
import { runOf, step } from './log/step';

/** A log as it is stored. */
export interface SavedLog {
  readonly version: number;
  readonly events: readonly RunEvent[];
}

const LOG_VERSION = 2;

/** Version 2 only added kinds of events, which a reader of version 1 could not fold. */
const READABLE_VERSIONS = new Set<unknown>([1, LOG_VERSION]);

/** A log that grows, with its fold. To rewind, make a new one from a slice of the events. */
export class Conversation {
  #events: readonly RunEvent[];
  #run: Run;

  constructor(
    events: readonly RunEvent[],
    private readonly onEvent?: (event: RunEvent, run: Run) => void,
  ) {
    this.#events = events;
    this.#run = runOf(events);
  }

  get events(): readonly RunEvent[] {
    return this.#events;
  }

  get run(): Run {
    return this.#run;
  }

  append(event: RunEvent): void {
    this.#run = step(this.#run, event);
    this.#events = [...this.#events, event];
    this.onEvent?.(event, this.#run);
  }
}

export function saveLog(events: readonly RunEvent[]): SavedLog {
  return { version: LOG_VERSION, events };
}

/** The events that `saveLog` stored. Nothing for a value that a later version wrote. */
export function restoreLog(saved: unknown): readonly RunEvent[] | undefined {
  return isSavedLog(saved) ? saved.events : undefined;
}

function isSavedLog(value: unknown): value is SavedLog {
  return isRecord(value) && READABLE_VERSIONS.has(value.version) && isList(value.events);
}
