import type { GraphEdge } from './graph';

export type ConditionStyle = 'condition' | 'equation' | 'keyword';

const KEYWORDS = {
  always: 'always',
  else: 'else',
  skip: 'skip response',
  success: 'on success',
  failure: 'on failure',
};

/** What stands in place of the destination of an edge that has none. */
export function looseEndOf({ goesBack }: GraphEdge): string {
  return goesBack ? 'Back to where the call was' : 'Not connected';
}

/** When an edge is taken, in words. */
export function conditionOf({ kind, condition }: GraphEdge): {
  text: string;
  kind: ConditionStyle;
} {
  switch (kind) {
    case undefined:
    case 'model':
      return { text: condition, kind: 'condition' };
    case 'equation':
      return { text: `if ${condition}`, kind };
    case 'enter':
      return { text: `enters ${condition}`, kind: 'keyword' };
    default:
      return { text: KEYWORDS[kind], kind: 'keyword' };
  }
}
