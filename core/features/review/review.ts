import type { Severity } from '../../config/config';
import type { Span } from '../../syntax/span';
import type { Piece } from '../diff/word-diff';
import type { Graph } from '../graph/graph';
import type { Mark } from '../graph/mermaid';
import type { Note } from '../graph/notes';

/** All that a view needs to draw a comparison. Ids are opaque, text is plain, secrets are masked. */
export interface Review {
  /** What was not compared. */
  readonly notes: readonly string[];
  readonly changes: readonly ReviewSection[];
  readonly findings: readonly ReviewSection[];
  readonly tokens: readonly TokenRow[];
  /** Absent if nothing that a graph shows has changed. */
  readonly picture?: ChangePicture;
}

export interface ReviewSection {
  readonly title: string;
  readonly items: readonly ReviewItem[];
}

export interface ReviewItem {
  readonly id: string;
  readonly mark: Mark;
  readonly summary: string;
  readonly finding?: ItemFinding;
  readonly passages: readonly Passage[];
}

export interface ItemFinding {
  readonly severity: Severity;
  readonly rule: string;
  /** The label of the node that it is in. */
  readonly where?: string;
}

/** A text, from start to end. */
export type Passage = readonly Stretch[];

export type Stretch =
  | { readonly kind: 'shown'; readonly text: string }
  | { readonly kind: 'folded'; readonly text: string; readonly label: string }
  /** What was removed at one place, and what was added there. */
  | { readonly kind: 'edit'; readonly id: string; readonly pieces: readonly Piece[] };

export interface TokenRow {
  readonly id: string;
  /** The label, the counts before and after, and their difference. */
  readonly cells: readonly [string, string, string, string];
}

export interface ChangePicture {
  /** Absent if it is too large to draw. */
  readonly graph?: Graph;
  readonly notes: readonly Note[];
  readonly marks: readonly { readonly id: string; readonly mark: FigureMark }[];
  /** How many unchanged nodes were left out. */
  readonly leftOut: number;
}

export type FigureMark = Mark | 'renamed';

/** Where in the newer file the part of a review with this id leads. */
export interface Link {
  readonly id: string;
  readonly target: Span;
}
