import { PAGE_KEYS } from '../../runtime/transcripts/call-log';
import { MAX_DEPTH, MAX_LENGTH } from '../../syntax/json-tree';

/** The text of one value, which need not be sound JSON. */
export interface Piece {
  /** Empty if it is beyond a limit. */
  readonly text: string;
  readonly line: number;
  readonly lastLine: number;
  /** `rest` is a list or a page without its items, and `item` one of those. */
  readonly role: 'whole' | 'item' | 'rest';
  readonly excess?: 'length' | 'depth';
}

/** A piece whose end is still to come. */
interface Draft {
  text: string;
  readonly line: number;
  role: Piece['role'];
  excess?: Piece['excess'];
}

const [QUOTE, NEWLINE, SPACE, COMMA, COLON] = [34, 10, 32, 44, 58];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, BOM] = [91, 93, 123, 125, 0xfeff];

const PLAIN_TEXT = /[^"\\\n]*/y;
/** A character that is no bracket, or a whole string. */
const FLAT = String.raw`[^"[\]{}\n]|"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
/** What leaves the depth and the line as they are. That is most of a log, and a pattern is fast. */
const UNEVENTFUL = new RegExp(String.raw`(?:${FLAT}|\{(?:${FLAT}){0,1000}\}){0,1000}`, 'y');

const ENDS_IN_PAGE_KEY = new RegExp(`"(${PAGE_KEYS.join('|')})"\\s*:\\s*$`);
const ENOUGH_FOR_A_KEY = 64;

/**
 * Cuts a stream into pieces that each hold about one call, for `JSON.parse`: the values at the top,
 * and the items of a list or a page there. A streaming parser would stop at the first mistake. This
 * only counts brackets, and starts afresh at a line that can only begin a new value.
 */
export class Splitter {
  #pieces: Piece[] = [];
  #chunk = '';
  /** Up to where the chunk has gone into a draft. */
  #taken = 0;
  #outer: Draft | undefined;
  #item: Draft | undefined;
  #depth = 0;
  /** The depth inside the list whose items are pieces, while that is open. */
  #listDepth: number | undefined;
  #line = 1;
  #isLineStart = true;
  #place: 'structure' | 'string' | 'escape' | 'stray-line' = 'structure';
  /** The last character outside a string that is not white space, and its line. */
  #last = 0;
  #lastLine = 1;

  /**
   * In JSON Lines, a line that was cut off may end in anything. Under another name, the first value
   * that fits on one line gives that format away.
   */
  constructor(private isJsonLines: boolean) {}

  /** The pieces that end in this chunk. */
  push(chunk: string): Piece[] {
    this.#chunk = chunk;
    for (let index = 0; index < chunk.length; index++) {
      if (this.#place === 'string') {
        index = endOf(PLAIN_TEXT, chunk, index);
      } else if (this.#isWithinValue()) {
        index = this.#skipUneventful(index);
      }
      if (index < chunk.length) {
        this.#read(chunk.charCodeAt(index), index);
      }
    }
    this.#take(chunk.length);
    this.#taken = 0;
    return this.#pieces.splice(0);
  }

  /** What the end of the stream cuts off. */
  end(): Piece[] {
    this.#endOuter(0);
    return this.#pieces.splice(0);
  }

  #isWithinValue(): boolean {
    const isInside = this.#depth > 0 && this.#depth !== this.#listDepth;
    return isInside && this.#place === 'structure' && !this.#isLineStart;
  }

  #skipUneventful(start: number): number {
    const end = endOf(UNEVENTFUL, this.#chunk, start);
    const last = this.#chunk.slice(start, end).trimEnd().at(-1);
    if (last !== undefined) {
      this.#last = last.charCodeAt(0);
      this.#lastLine = this.#line;
    }
    return end;
  }

  #read(code: number, index: number): void {
    if (code === NEWLINE) {
      if (this.#place === 'stray-line') {
        this.#endOuter(index);
      }
      // No string holds a line break, so one that is open was cut off.
      this.#place = 'structure';
      this.#line++;
    } else if (this.#place === 'escape') {
      this.#place = 'string';
    } else if (this.#place === 'string') {
      this.#place = code === QUOTE ? 'structure' : 'escape';
    } else if (this.#place === 'structure' && code > SPACE && code !== BOM) {
      this.#readStructure(code, index);
      this.#last = code;
      this.#lastLine = this.#line;
    }
    this.#isLineStart = code === NEWLINE;
  }

  #readStructure(code: number, index: number): void {
    const opens = code === OPEN_OBJECT || code === OPEN_LIST;
    if (opens && this.#isLineStart && this.#wasCutOff()) {
      this.#endOuter(index);
    }
    if (!this.#outer) {
      this.#take(index);
      this.#outer = { text: '', line: this.#line, role: 'whole' };
      this.#place = opens ? 'structure' : 'stray-line';
    }
    if (opens) {
      this.#open(code, index, this.#outer);
    } else if (this.#place === 'stray-line') {
      return;
    } else if (code === QUOTE) {
      this.#place = 'string';
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      this.#close(index);
    }
  }

  #wasCutOff(): boolean {
    const last = this.#last;
    const expectsValue = last === COMMA || last === COLON || last === OPEN_LIST;
    return this.#depth !== this.#listDepth && (this.isJsonLines || !expectsValue);
  }

  #open(code: number, index: number, outer: Draft): void {
    if (this.#depth === this.#listDepth) {
      this.#take(index);
      this.#item = { text: '', line: this.#line, role: 'item' };
    } else if (code === OPEN_LIST && this.#depth <= 1) {
      this.#take(index);
      if (this.#depth === 0 || ENDS_IN_PAGE_KEY.test(outer.text.slice(-ENOUGH_FOR_A_KEY))) {
        this.#listDepth = this.#depth + 1;
        outer.role = 'rest';
      }
    }
    if (++this.#depth > MAX_DEPTH) {
      (this.#item ?? outer).excess = 'depth';
    }
  }

  #close(index: number): void {
    this.#depth--;
    this.#lastLine = this.#line;
    if (this.#depth === 0) {
      this.#endOuter(index + 1);
    } else if (this.#depth === this.#listDepth) {
      this.#endItem(index + 1);
    } else if (this.#depth === 1) {
      this.#listDepth = undefined;
    }
  }

  #endItem(end: number): void {
    this.#take(end);
    if (this.#item && this.#outer) {
      this.#give(this.#item);
      // With a stand-in for each item, the rest is sound JSON if and only if the list's own syntax is.
      this.#outer.text += '0';
    }
    this.#item = undefined;
  }

  #endOuter(end: number): void {
    this.#endItem(end);
    if (this.#outer) {
      this.#give(this.#outer);
      this.isJsonLines ||= this.#outer.line === this.#lastLine;
    }
    this.#outer = undefined;
    this.#listDepth = undefined;
    this.#depth = 0;
  }

  #give(draft: Draft): void {
    this.#pieces.push({ ...draft, lastLine: this.#lastLine });
  }

  #take(end: number): void {
    const draft = this.#item ?? this.#outer;
    if (draft) {
      draft.excess ??= draft.text.length > MAX_LENGTH ? 'length' : undefined;
      draft.text = draft.excess ? '' : draft.text + this.#chunk.slice(this.#taken, end);
    }
    this.#taken = end;
  }
}

function endOf(pattern: RegExp, chunk: string, start: number): number {
  pattern.lastIndex = start;
  pattern.test(chunk);
  return pattern.lastIndex;
}
