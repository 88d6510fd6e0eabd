import { diffArrays } from 'diff';
import type { TextEdit } from '../../syntax/text-edit';

export type Differ = (before: string, after: string) => TextEdit[];

/** Lines, then words, then characters. Each step looks only at what the one before found changed. */
const UNITS = [/[^\n]*\n|[^\n]+/g, /\w+|[^]/gu, /[^]/gu];

const WORD = /[\p{L}\p{M}\p{N}_]+|[^]/gu;

/** A search is quadratic in the differences that it finds. Past this many, a stretch counts as new. */
const MAX_DIFFERENCES = 2000;

/** Small edits, in order, that turn `before` into `after`. None splits a surrogate pair. */
export const differences: Differ = (before, after) => refine(before, after, 0, UNITS);

/** One edit from the first difference to the last, which is quick to find. */
export const outerDifference: Differ = (before, after) => refine(before, after, 0, []);

/** Edits of whole words, so that two of them never meet inside one. */
export const wordDifferences: Differ = (before, after) => {
  const stretches = changedStretches(before, after, WORD) ?? [
    { start: 0, removed: before, added: after },
  ];
  return stretches
    .filter(({ removed, added }) => removed !== added)
    .map(({ start, removed, added }) => ({
      span: { start, end: start + removed.length },
      text: added,
    }));
};

function refine(before: string, after: string, at: number, units: readonly RegExp[]): TextEdit[] {
  if (before === after) {
    return [];
  }
  const head = commonHead(before, after);
  const tail = commonTail(before.slice(head), after.slice(head));
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const start = at + head;

  const [unit, ...finer] = units;
  const stretches = unit && removed && added ? changedStretches(removed, added, unit) : undefined;
  return (
    stretches?.flatMap((each) => refine(each.removed, each.added, start + each.start, finer)) ?? [
      { span: { start, end: start + removed.length }, text: added },
    ]
  );
}

interface Stretch {
  readonly start: number;
  removed: string;
  added: string;
}

function changedStretches(before: string, after: string, unit: RegExp): Stretch[] | undefined {
  const split = (text: string): string[] => text.match(unit) ?? [];
  const parts = diffArrays(split(before), split(after), { maxEditLength: MAX_DIFFERENCES });
  if (!parts) {
    return undefined;
  }
  let current: Stretch = { start: 0, removed: '', added: '' };
  const stretches = [current];
  for (const part of parts) {
    const text = part.value.join('');
    if (part.removed) {
      current.removed += text;
    } else if (part.added) {
      current.added += text;
    } else {
      const start = current.start + current.removed.length + text.length;
      current = { start, removed: '', added: '' };
      stretches.push(current);
    }
  }
  return stretches;
}

function commonHead(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) {
    length++;
  }
  return /[\uD800-\uDBFF]/.test(first.charAt(length - 1)) ? length - 1 : length;
}

function commonTail(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first.at(-1 - length) === second.at(-1 - length)) {
    length++;
  }
  return /[\uDC00-\uDFFF]/.test(first.charAt(first.length - length)) ? length - 1 : length;
}
