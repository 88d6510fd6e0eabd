import { counted } from '../../syntax/wording';
import type { Failure } from '../failure';
import type { BaselineUse } from './outcome';

/** Nothing for a baseline that made no difference. */
export function baselineNotes({ path, hidden, stale, isWritten }: BaselineUse): Failure[] {
  const findings = counted(hidden, 'accepted finding');
  const gone = `${counted(stale, 'finding')} that it lists ${stale === 1 ? 'is' : 'are'} gone`;
  const sentences = [
    (hidden > 0 || isWritten) && `${isWritten ? 'Written. It hides' : 'Hides'} ${findings}.`,
    stale > 0 &&
      (isWritten ? `Dropped ${counted(stale, 'other')}.` : `${gone}: run with --prune-baseline.`),
  ].filter(Boolean);
  return sentences.length > 0 ? [{ path, reason: sentences.join(' ') }] : [];
}
