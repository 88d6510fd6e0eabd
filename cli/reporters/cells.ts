import { eastAsianWidth } from 'get-east-asian-width';
import type { Span } from '../../core/syntax/span';
import { printable } from '../terminal';

/** What a reader sees as one character: where it is written, and how a terminal shows it. */
export interface Cell extends Span {
  readonly text: string;
  readonly width: number;
}

const EMOJI = /\p{Emoji_Presentation}|\uFE0F/u;
const INVISIBLE = /^[\p{Mn}\p{Me}\p{Cf}]+$/u;

let segmenter: Intl.Segmenter | undefined;

export function cellsOf(text: string, { start, end }: Span): Cell[] {
  let offset = start;
  return charactersOf(text.slice(start, end)).map((character) => {
    const shown = character === '\t' ? ' ' : printable(character);
    const width = shown === character ? widthOf(character) : shown.length;
    offset += character.length;
    return { start: offset - character.length, end: offset, text: shown, width };
  });
}

function charactersOf(text: string): string[] {
  // The segmenter is slow to load and to run, and most files never need it.
  if (/^[\t -~]*$/.test(text)) {
    return text.split('');
  }
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function widthOf(character: string): number {
  if (INVISIBLE.test(character)) {
    return 0;
  }
  return EMOJI.test(character) ? 2 : eastAsianWidth(character.codePointAt(0) ?? 0);
}
