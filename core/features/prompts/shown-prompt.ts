import { lastIndexAtMost } from '../../syntax/sorted-search';

const BYTE_ORDER_MARKS = /^\uFEFF+/;
const LONE_SURROGATE = /\p{Surrogate}/gu;

/**
 * A prompt as an editor can hold it. An editor has one kind of line end, takes a leading U+FEFF for
 * the file's own, cannot encode half a surrogate pair, and refuses a file with NUL as binary.
 */
export function shownText(value: string): string {
  return value
    .replace(BYTE_ORDER_MARKS, '')
    .replace(/\r\n?/g, '\n')
    .replace(LONE_SURROGATE, '\uFFFD')
    .replaceAll('\0', '␀');
}

/** The shown text of a prompt, with the way between its indexes and those of the prompt's value. */
export class ShownPrompt {
  readonly text: string;
  private readonly hiddenAtStart: number;
  /** Where each line end that stands for two characters is, in the shown text and in the value. */
  private readonly pairs: readonly { readonly shown: number; readonly value: number }[];

  constructor(value: string) {
    this.text = shownText(value);
    this.hiddenAtStart = BYTE_ORDER_MARKS.exec(value)?.[0].length ?? 0;
    this.pairs = Array.from(value.matchAll(/\r\n/g), ({ index }, earlier) => ({
      shown: index - earlier - this.hiddenAtStart,
      value: index,
    }));
  }

  /** What a new line ends with: CRLF only where all others do. */
  get lineEnd(): string {
    const lineEnds = this.text.split('\n').length - 1;
    return lineEnds > 0 && lineEnds === this.pairs.length ? '\r\n' : '\n';
  }

  toValueIndex(index: number): number {
    const pairsBefore = lastIndexAtMost(this.pairs, index - 1, (pair) => pair.shown) + 1;
    return this.hiddenAtStart + index + pairsBefore;
  }

  toShownIndex(index: number): number {
    const pairsBefore = lastIndexAtMost(this.pairs, index - 1, (pair) => pair.value) + 1;
    return Math.max(0, index - pairsBefore - this.hiddenAtStart);
  }
}
