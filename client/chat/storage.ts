import { restoreLog, saveLog, type SavedLog } from '../../core/runtime/conversation';
import type { RunEvent } from '../../core/runtime/events';
import type { Divergence } from '../../core/runtime/import-call';
import type { Variables } from '../../core/runtime/variables';
import type { TallyColumn } from './protocol';

/** A conversation, with what the panel knows about it besides its log. */
export interface CallRecord {
  readonly events: readonly RunEvent[];
  /** The state that the person chose to start in. A restart goes there again. */
  readonly chosenState?: string;
  /** Whether it began as the log of a real call, and so may hold a caller's data. */
  readonly isRealCall?: boolean;
  readonly divergence?: Divergence;
  readonly tallies?: readonly TallyColumn[];
}

/** What is kept for one agent file. */
export interface ChatMemory {
  readonly inputs: Variables;
  readonly call?: CallRecord;
}

/** The stored form: plain JSON. */
export interface SavedChat {
  readonly version: number;
  readonly inputs: Variables;
  readonly call?: Omit<CallRecord, 'events'> & { readonly log: SavedLog };
}

const VERSION = 1;

export function saveChat({ inputs, call }: ChatMemory): SavedChat {
  if (!call) {
    return { version: VERSION, inputs };
  }
  const { events, ...rest } = call;
  return { version: VERSION, inputs, call: { ...rest, log: saveLog(events) } };
}

/** What another version wrote is left out. */
export function restoreChat(saved: SavedChat | undefined): ChatMemory {
  if (saved?.version !== VERSION) {
    return { inputs: {} };
  }
  const { log, ...rest } = saved.call ?? {};
  const events = restoreLog(log);
  return { inputs: saved.inputs, call: events && { ...rest, events } };
}
