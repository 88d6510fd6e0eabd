import { align } from './align';

/** A changed stretch of a text, with a few words on either side. */
export type Excerpt = readonly Piece[];

export interface Piece {
  readonly kind: 'same' | 'removed' | 'added';
  readonly text: string;
}

/** Text that both versions share, followed by what differs. */
export interface Hunk {
  readonly same: string;
  readonly removed: string;
  readonly added: string;
}

const TOKEN = /[\p{L}\p{M}\p{N}_-]+|[^\S\n]+|[^]/gu;
const CONTEXT_LENGTH = 40;

/** The last hunk holds only the text after the last difference. */
export function hunksBetween(before: string, after: string): Hunk[] {
  const parts = align(before.match(TOKEN) ?? [], after.match(TOKEN) ?? []);
  let hunk = emptyHunk();
  const hunks = [hunk];
  for (const { added, removed, value } of parts) {
    if (added || removed) {
      hunk[added ? 'added' : 'removed'] += value.join('');
    } else if (differs(hunk)) {
      hunk = { ...emptyHunk(), same: value.join('') };
      hunks.push(hunk);
    } else {
      hunk.same = value.join('');
    }
  }
  return differs(hunk) ? [...hunks, emptyHunk()] : hunks;
}

export function differs(hunk: Hunk): boolean {
  return hunk.removed !== hunk.added;
}

export function excerptsOf(hunks: readonly Hunk[]): Excerpt[] {
  const excerpts: Piece[][] = [];
  for (const hunk of joinNeighbours(hunks)) {
    const current = excerpts.at(-1);
    const continues = current && differs(hunk) && hunk.same.length <= 2 * CONTEXT_LENGTH;
    current?.push({ kind: 'same', text: continues ? hunk.same : startOf(hunk.same) });
    if (differs(hunk) && !continues) {
      excerpts.push([{ kind: 'same', text: endOf(hunk.same) }]);
    }
    excerpts
      .at(-1)
      ?.push({ kind: 'removed', text: hunk.removed }, { kind: 'added', text: hunk.added });
  }
  return excerpts.map((pieces) => pieces.filter((piece) => piece.text !== ''));
}

/** The whole text as one excerpt, for one that makes no sense in parts. */
export function wholeExcerptOf(hunks: readonly Hunk[]): Excerpt[] {
  const pieces = joinNeighbours(hunks).flatMap(({ same, removed, added }): Piece[] => [
    { kind: 'same', text: same },
    { kind: 'removed', text: removed },
    { kind: 'added', text: added },
  ]);
  return hunks.some(differs) ? [pieces.filter(({ text }) => text !== '')] : [];
}

/** A reworded phrase reads better whole than word by word with the spaces kept between. */
export function joinNeighbours(hunks: readonly Hunk[]): Hunk[] {
  const joined: Hunk[] = [];
  for (const hunk of hunks) {
    const previous = joined.at(-1);
    if (previous && differs(hunk) && hunk.same === ' ') {
      joined[joined.length - 1] = {
        same: previous.same,
        removed: `${previous.removed} ${hunk.removed}`,
        added: `${previous.added} ${hunk.added}`,
      };
    } else {
      joined.push(hunk);
    }
  }
  return joined;
}

/** Context stops at the end of its line, and between words where there are any. */
function startOf(text: string): string {
  const line = text.split('\n', 1)[0] ?? '';
  return line.length > CONTEXT_LENGTH
    ? `${line.slice(0, CONTEXT_LENGTH).replace(/ \S*$|\p{Surrogate}$/u, '')} …`
    : line;
}

function endOf(text: string): string {
  const line = text.slice(text.trimEnd().lastIndexOf('\n') + 1);
  return line.length > CONTEXT_LENGTH
    ? `… ${line.slice(-CONTEXT_LENGTH).replace(/^\S* |^\p{Surrogate}/u, '')}`
    : line;
}

function emptyHunk(): { same: string; removed: string; added: string } {
  return { same: '', removed: '', added: '' };
}
