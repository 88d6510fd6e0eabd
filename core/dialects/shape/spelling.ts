import { distance } from 'fastest-levenshtein';
import { foldName } from '../../syntax/nearest-name';

/** From this many letters on, two typos still leave no doubt about the word. */
const LONG_WORD = 10;

/** Whether two keys differ only in case and separators, as `statePrompt` and `state_prompt` do. */
export function isRespelling(written: string, known: string): boolean {
  return foldName(written) === foldName(known);
}

/** Whether `written` is `known` but for case, separators and a typo, or two in a long word. */
export function isNearly(written: string, known: string): boolean {
  const [typed, meant] = [foldName(written), foldName(known)];
  const allowed = meant.length >= LONG_WORD ? 2 : 1;
  return (
    Math.abs(typed.length - meant.length) <= allowed &&
    (distance(typed, meant) <= allowed || swapsNeighbors(typed, meant))
  );
}

/** Edit distance counts this most common of typos as two. */
function swapsNeighbors(typed: string, meant: string): boolean {
  let index = 0;
  while (index < meant.length && typed[index] === meant[index]) {
    index++;
  }
  const swapped = typed.charAt(index + 1) + typed.charAt(index);
  return typed.slice(0, index) + swapped + typed.slice(index + 2) === meant;
}
