import type { Span } from '../../syntax/span';
import { counted } from '../../syntax/wording';
import { differs, joinNeighbours, type Excerpt, type Hunk, type Piece } from '../diff/word-diff';
import type { Passage, Stretch } from './review';

export interface MarkedText {
  readonly passage: Passage;
  /** For each edit, what it added, by indexes into the newer text. */
  readonly edits: readonly { readonly id: string; readonly part: Span }[];
}

interface Amount {
  readonly characters: number;
  readonly lines: number;
}

/** What stays in view of a long stretch, and what the fold calls the rest. */
interface Folding {
  readonly head?: Amount;
  readonly tail?: Amount;
  readonly noun: string;
}

const BESIDE_AN_EDIT: Amount = { characters: 160, lines: 2 };
const OF_A_WHOLE_TEXT: Amount = { characters: 800, lines: 12 };
/** A fold that hides less than this saves no room. */
const LEAST_FOLDED: Amount = { characters: 160, lines: 5 };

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
    const head = edits.length > 0 ? BESIDE_AN_EDIT : undefined;
    const tail = differs(hunk) ? BESIDE_AN_EDIT : undefined;
    passage.push(...folded(same, { head, tail, noun: 'unchanged word' }));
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
      ? folded(piece.text, { head: OF_A_WHOLE_TEXT, noun: 'more word' })
      : [{ kind: 'edit', id, pieces: [piece] }],
  );
}

function folded(text: string, { head, tail, noun }: Folding): Stretch[] {
  const start = head ? endOfHead(text, head) : 0;
  const end = tail ? startOfTail(text, tail) : text.length;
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

function endOfHead(text: string, kept: Amount): number {
  const cuts = cutsIn(text.slice(0, kept.characters));
  const candidates = [cuts.lines, cuts.sentences, cuts.words, cuts.characters].map(
    (each) => each.at(-1) ?? 0,
  );
  // An early cut would fold away what the reader needs.
  return (
    cuts.lines[kept.lines] ?? candidates.find((cut) => cut > kept.characters / 3) ?? text.length
  );
}

function startOfTail(text: string, kept: Amount): number {
  const from = Math.max(0, text.length - kept.characters);
  const cuts = cutsIn(text.slice(from));
  const lineCut = cuts.lines.slice(-kept.lines - 1)[0];
  // A late cut would leave the edit with next to nothing before it.
  const candidates = [lineCut, cuts.sentences[0], cuts.words[0], cuts.characters[0]];
  return (
    from +
    (candidates.find(
      (cut) => cut !== undefined && from + cut < text.length - kept.characters / 8,
    ) ?? 0)
  );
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
