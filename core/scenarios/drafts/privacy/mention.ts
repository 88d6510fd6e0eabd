import type { Span } from '../../../syntax/span';

/** A text of a call, and what tells what its figures are. */
export interface Passage {
  readonly text: string;
  /** The variable or key that holds it, or the question that it answers. */
  readonly label: string;
}

/** Something in a passage that may be private. */
export interface Mention {
  readonly span: Span;
  /** The same for all ways to write it. */
  readonly value: string;
}
