import type { CallLog } from '../runtime/transcripts/call-log';
import type { LogItem } from '../runtime/transcripts/log-items';

/** A point in a log at which it was the agent's turn. It is the same under any version of the file. */
export interface Moment {
  /** The index of the log's item that came next. */
  readonly item: number;
  readonly follows: 'start' | 'caller' | 'deed';
  /** What the agent said before its next move or tool call. A log splits one reply into both. */
  readonly words: string;
  /** The items that are its moves and tool calls, from here to the caller's next line. */
  readonly deeds: readonly number[];
  /** Whether the caller never spoke again. */
  readonly isInLastTurn: boolean;
}

/** No reply holds more calls, and a call that circles must not cost its length squared. */
const MOST_DEEDS = 20;

export function momentsIn({ items }: CallLog): Moment[] {
  const moments: Moment[] = [];
  let ahead = { words: '', deeds: [] as number[], isInLastTurn: true };
  for (let index = items.length; index >= 0; index--) {
    const item = items[index];
    if (item?.kind === 'caller' || isUndo(item)) {
      ahead = { words: '', deeds: [], isInLastTurn: false };
    } else if (item?.kind === 'agent') {
      ahead = { ...ahead, words: `${item.text} ${ahead.words}`.trim() };
    } else if (item) {
      ahead = { ...ahead, words: '', deeds: [index, ...ahead.deeds].slice(0, MOST_DEEDS) };
    }
    const follows = occasionAfter(items[index - 1]);
    // A caller who goes on talking, or hangs up, has left the agent no turn.
    if (follows === 'deed' || (follows && !isSilent(ahead))) {
      moments.push({ item: index, follows, ...ahead });
    }
  }
  return moments.reverse();
}

export function isSilent({ words, deeds }: Pick<Moment, 'words' | 'deeds'>): boolean {
  return words === '' && deeds.length === 0;
}

/** The platform took a move back, and judged the caller's words anew. Nobody decided that. */
export function isUndo(item: LogItem | undefined): boolean {
  return item?.kind === 'move' && item.isUndo === true;
}

function occasionAfter(item: LogItem | undefined): Moment['follows'] | undefined {
  switch (item?.kind) {
    case undefined:
      return 'start';
    case 'caller':
      return 'caller';
    case 'agent':
      return undefined;
    default:
      return isUndo(item) ? 'caller' : 'deed';
  }
}
