import { restoreLog, saveLog, type SavedLog } from '../runtime/conversation';
import type { RunEvent } from '../runtime/log/events';
import type { Divergence } from '../runtime/transcripts/import-call';
import type { Variables } from '../runtime/variables/variables';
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
  /** The conversations that it replaced, the latest first. */
  readonly earlier?: readonly CallRecord[];
}

/** The stored form: plain JSON. */
export interface SavedChat {
  readonly version: number;
  readonly inputs: Variables;
  readonly call?: SavedCall;
  readonly earlier?: readonly SavedCall[];
}

type SavedCall = Omit<CallRecord, 'events'> & { readonly log: SavedLog };

const VERSION = 1;

export function saveChat({ inputs, call, earlier }: ChatMemory): SavedChat {
  return {
    version: VERSION,
    inputs,
    call: call && saveCall(call),
    earlier: earlier?.map(saveCall),
  };
}

/** What another version wrote is left out. */
export function restoreChat(saved: SavedChat | undefined): ChatMemory {
  if (saved?.version !== VERSION) {
    return { inputs: {} };
  }
  return {
    inputs: saved.inputs,
    call: saved.call && restoreCall(saved.call),
    earlier: saved.earlier?.flatMap((call) => restoreCall(call) ?? []),
  };
}

function saveCall({ events, ...rest }: CallRecord): SavedCall {
  return { ...rest, log: saveLog(events) };
}

function restoreCall({ log, ...rest }: SavedCall): CallRecord | undefined {
  const events = restoreLog(log);
  return events && { ...rest, events };
}
