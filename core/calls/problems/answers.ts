import type { Entry } from '../../runtime/log/run';

const OPEN_SENTENCE = /^\p{Lu}.*[^.?!…"”]$/su;
const GOES_ON = /^\p{Ll}/u;

/**
 * For each turn of the caller, what the agent answered, which may be nothing. Speech overlaps, so a
 * log cuts lines up: those of one speaker are joined, and an "mm-hm" within a sentence is no turn.
 */
export function answersIn(entries: readonly Entry[]): string[] {
  const answers: string[] = [];
  let sentence = '';
  let isWaiting = false;
  for (const entry of entries) {
    if (entry.kind === 'caller') {
      isWaiting = true;
    } else if (entry.kind === 'agent') {
      const text = entry.text.trim();
      const goesOn = OPEN_SENTENCE.test(sentence) && GOES_ON.test(text);
      if (isWaiting && !goesOn) {
        answers.push(text);
      } else if (answers.length > 0) {
        answers.push(`${answers.pop() ?? ''} ${text}`);
      }
      sentence = goesOn ? `${sentence} ${text}` : text;
      isWaiting = false;
    }
  }
  return isWaiting ? [...answers, ''] : answers;
}
