import { TRANSITION_PREFIX } from '../../model/stages';
import { withNotice } from '../log/notices';
import { updated, withEntry, type EntryContent, type EntryPlace, type Run } from '../log/run';
import { placeholdersLeftIn } from '../variables/left-placeholders';
import { asksToWait } from './holding-line';

/** The reply by which a model keeps the agent silent (docs.retellai.com/build/no-response). */
const SILENCE = 'NO_RESPONSE_NEEDED';

const TRANSITION_NAME = new RegExp(`${TRANSITION_PREFIX}[\\p{L}\\p{N}_-]*`, 'gu');

type AgentLine = Omit<Extract<EntryContent, { kind: 'agent' }>, 'kind'>;

/** Adds what the agent says, with a warning if some of it was never meant for the caller. */
export function withAgentLine(run: Run, line: AgentLine, place?: Partial<EntryPlace>): Run {
  const hasAnswered = line.source === 'waiting-line' ? run.hasAnswered : !asksToWait(line.text);
  const said = withEntry(updated(run, { hasAnswered }), { kind: 'agent', ...line }, place);
  const leaks = leaksIn(line.text);
  return leaks.length > 0 ? withNotice(said, { about: 'leak', leaks }, place) : said;
}

export function isSilence(text: string): boolean {
  return text.trim() === SILENCE;
}

/** Passes a reply on piece by piece, but holds its start back while it may still be silence. */
export function unlessSilence(onText: (piece: string) => void): (piece: string) => void {
  let held: string | undefined = '';
  return (piece) => {
    if (held === undefined) {
      onText(piece);
      return;
    }
    held += piece;
    if (!SILENCE.startsWith(held.trim())) {
      onText(held);
      held = undefined;
    }
  };
}

function leaksIn(text: string): string[] {
  return [...new Set([...placeholdersLeftIn(text), ...(text.match(TRANSITION_NAME) ?? [])])];
}
