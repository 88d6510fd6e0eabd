import { distance } from 'fastest-levenshtein';

/** From this many letters on, two typos still leave no doubt about the word. */
const LONG_WORD = 10;

/** Whether two keys differ only in case and separators, as `statePrompt` and `state_prompt` do. */
export function isRespelling(written: string, known: string): boolean {
  return lettersOf(written) === lettersOf(known);
}

/** Whether `written` is `known` but for case, separators and a typo, or two in a long word. */
export function isNearly(written: string, known: string): boolean {
  const [typed, meant] = [lettersOf(written), lettersOf(known)];
  const allowed = meant.length >= LONG_WORD ? 2 : 1;
  return (
    Math.abs(typed.length - meant.length) <= allowed &&
    (distance(typed, meant) <= allowed || swapsNeighbors(typed, meant))
  );
}

function lettersOf(key: string): string {
  return key.toLowerCase().replace(/[\s_.-]/g, '');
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
