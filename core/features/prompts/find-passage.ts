import { Lines } from '../../syntax/lines';
import { foldName } from '../../syntax/nearest-name';
import type { Refusal } from '../../syntax/refusal';
import type { Span } from '../../syntax/span';
import { formatCount, shorten } from '../../syntax/wording';

const MAX_PLACES = 5;
const MAX_LINE_LENGTH = 300;

/** Where a passage stands in a prompt, if it does so exactly once. Otherwise, how to find it. */
export function findPassage(prompt: string, passage: string): Span | Refusal {
  if (passage === '') {
    return prompt === ''
      ? { start: 0, end: 0 }
      : { reason: 'To add text, give the words next to it as the old text, and repeat them.' };
  }
  const starts = startsOf(passage, prompt);
  const [start] = starts;
  if (start === undefined) {
    return { reason: `The old text is not in it. ${adviceOn(passage, prompt)}` };
  }
  if (starts.length > 1) {
    const lines = new Lines(prompt);
    const numbers = starts.slice(0, MAX_PLACES).map((each) => lines.placeOf(each).line);
    const where = [...new Set(numbers)].join(', ') + (starts.length > MAX_PLACES ? ', …' : '');
    return {
      reason: `The old text is in it ${formatCount(starts.length)} times (line ${where}). Give more of the words around the one that you mean.`,
    };
  }
  return { start, end: start + passage.length };
}

/** Those that overlap count too. */
function startsOf(passage: string, prompt: string): number[] {
  const starts: number[] = [];
  for (let at = prompt.indexOf(passage); at >= 0; at = prompt.indexOf(passage, at + 1)) {
    starts.push(at);
  }
  return starts;
}

function adviceOn(passage: string, prompt: string): string {
  if (prompt === '') {
    return 'The prompt is empty: to write it, give an empty old text.';
  }
  if (prompt.includes(passage.replaceAll('\\n', '\n').replaceAll('\\"', '"'))) {
    return 'Give it decoded, with real line breaks and plain quotes in place of \\n and \\".';
  }
  const stray = passage.split('\n').find((line) => !prompt.includes(line)) ?? passage;
  const nearest = sentenceLike(stray, prompt);
  return nearest === undefined
    ? 'Nothing in it comes close. It may be in another prompt.'
    : `It has to match exactly, spaces and letter case included. The closest words are ${JSON.stringify(shorten(nearest, MAX_LINE_LENGTH))}.`;
}

/** The line or sentence that shares most with the text, if that is more than half of the shorter one. */
function sentenceLike(text: string, prompt: string): string | undefined {
  const wanted = piecesOf(text);
  const [best] = prompt
    .split(/\n|(?<=[.!?]) /)
    .map((sentence) => {
      const own = piecesOf(sentence);
      const shared = [...own].filter((piece) => wanted.has(piece)).length;
      return { sentence, shared, needed: Math.min(own.size, wanted.size) / 2 };
    })
    .filter(({ shared, needed }) => shared > needed)
    .sort((one, other) => other.shared - one.shared);
  return best?.sentence;
}

/** Each run of three characters, which serves for slips within a word and for scripts without spaces. */
function piecesOf(text: string): Set<string> {
  const folded = foldName(text);
  return new Set(Array.from({ length: folded.length - 2 }, (_, at) => folded.slice(at, at + 3)));
}
