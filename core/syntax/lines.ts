import { lastIndexAtMost } from './sorted-search';

/** As an editor's status bar shows it: both count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

/** Turns a text's offsets into lines and columns. */
export class Lines {
  private readonly starts: number[];

  constructor(text: string) {
    // Editors do not show a byte order mark, so it takes no column.
    this.starts = [text.startsWith('\uFEFF') ? 1 : 0];
    for (const { 0: lineEnd, index } of text.matchAll(/\r\n?|\n/g)) {
      this.starts.push(index + lineEnd.length);
    }
  }

  placeOf(offset: number): Place {
    const index = Math.max(
      0,
      lastIndexAtMost(this.starts, offset, (start) => start),
    );
    return { line: index + 1, column: Math.max(0, offset - (this.starts[index] ?? 0)) + 1 };
  }
}
