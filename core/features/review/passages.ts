import type { Span } from '../../syntax/span';
import { counted } from '../../syntax/wording';
import { differs, joinNeighbours, type Excerpt, type Hunk, type Piece } from '../diff/word-diff';
import type { Passage, Stretch } from './review';

export interface MarkedText {
  readonly passage: Passage;
  /** For each edit, what it added, by indexes into the newer text. */
  readonly edits: readonly { readonly id: string; readonly part: Span }[];
}

/** How much stays in view on either side of an edit: about two wrapped lines. */
const CONTEXT = { characters: 160, lines: 2 };
/** A fold that hides less than this saves no room. */
const LEAST_FOLDED = { characters: 160, lines: 3 };

/** A whole text with its edits marked, and the long stretches between them folded. */
export function markedText(
  hunks: readonly Hunk[],
  idOfEdit: (index: number) => string,
): MarkedText {
  const passage: Stretch[] = [];
  const edits: { id: string; part: Span }[] = [];
  let end = 0;
  for (const hunk of joinNeighbours(hunks)) {
    const { same, removed, added } = hunk;
    const start = end + same.length;
    end = start + added.length;
    passage.push(...folded(same, { keepsStart: edits.length > 0, keepsEnd: differs(hunk) }));
    if (differs(hunk)) {
      const id = idOfEdit(edits.length);
      const pieces: Piece[] = [
        { kind: 'removed', text: removed },
        { kind: 'added', text: added },
      ];
      passage.push({ kind: 'edit', id, pieces: pieces.filter(({ text }) => text !== '') });
      edits.push({ id, part: { start, end } });
    }
  }
  return { passage, edits };
}

/** An excerpt as the report gives it. A long text that came or went whole shows its start. */
export function passageOf(excerpt: Excerpt, id: string): Passage {
  return excerpt.flatMap((piece): Stretch[] =>
    piece.kind === 'same'
      ? folded(piece.text, { keepsStart: true, keepsEnd: excerpt.length > 1 }, 'more word')
      : [{ kind: 'edit', id, pieces: [piece] }],
  );
}

function folded(
  text: string,
  { keepsStart, keepsEnd }: { keepsStart: boolean; keepsEnd: boolean },
  noun = 'unchanged word',
): Stretch[] {
  const start = keepsStart ? endOfHead(text) : 0;
  const end = keepsEnd ? startOfTail(text) : text.length;
  const hidden = text.slice(start, end);
  const words = hidden.match(/\S+/g)?.length ?? 0;
  const isLong =
    hidden.length >= LEAST_FOLDED.characters || hidden.split('\n').length > LEAST_FOLDED.lines;
  const stretches: Stretch[] =
    isLong && words > 0
      ? [
          { kind: 'shown', text: text.slice(0, start) },
          { kind: 'folded', text: hidden, label: counted(words, noun) },
          { kind: 'shown', text: text.slice(end) },
        ]
      : [{ kind: 'shown', text }];
  return stretches.filter((stretch) => 'text' in stretch && stretch.text !== '');
}

function endOfHead(text: string): number {
  const cuts = cutsIn(text.slice(0, CONTEXT.characters));
  const lineCut = cuts.lines.slice(0, CONTEXT.lines + 1).at(-1);
  return lineCut ?? cuts.sentences.at(-1) ?? cuts.words.at(-1) ?? cuts.characters.at(-1) ?? 0;
}

function startOfTail(text: string): number {
  const from = Math.max(0, text.length - CONTEXT.characters);
  const cuts = cutsIn(text.slice(from));
  const lineCut = cuts.lines.slice(-CONTEXT.lines - 1)[0];
  // A cut at the very end would leave the edit with nothing before it.
  const candidates = [lineCut, cuts.sentences[0], cuts.words[0], cuts.characters[0]];
  return from + (candidates.find((cut) => cut !== undefined && from + cut < text.length) ?? 0);
}

/** The places where a text may be cut, the best kind first. None splits a surrogate pair. */
function cutsIn(text: string): Record<'lines' | 'sentences' | 'words' | 'characters', number[]> {
  const after = (pattern: RegExp): number[] =>
    [...text.matchAll(pattern)].map((match) => match.index + match[0].length);
  return {
    lines: after(/\n+/g),
    sentences: after(/[.!?] +|[。！？]/g),
    words: after(/ +/g),
    characters: after(/\P{Surrogate}/gu),
  };
}
