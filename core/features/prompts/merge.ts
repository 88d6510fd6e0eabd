import type { Agent } from '../../model/agent';
import { transitionName } from '../../model/stages';
import { occurrencesIn } from '../../symbols/occurrences';
import { foldName } from '../../syntax/nearest-name';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';
import { wordDifferences } from './differences';

/** Three versions of one prompt: both others began as `base`. */
export interface Versions {
  readonly base: string;
  readonly file: string;
  readonly draft: string;
}

const TWO_LETTERS = /^[\p{L}\p{N}_]{2}$/u;

/**
 * The draft with the file's changes in it, or nothing if both have changed the same words in
 * different ways. Where the file has only dropped a former name, the draft's wording stands.
 */
export function mergePrompt(
  { base, file, draft }: Versions,
  formerNames: readonly string[] = [],
): string | undefined {
  if (file === draft) {
    return draft;
  }
  const inDraft = wordDifferences(base, draft);
  const former = new Set(formerNames.flatMap(wordsOfName).map(foldName));
  const taken: TextEdit[] = [];
  for (const edit of wordDifferences(base, file)) {
    const rival = inDraft.find((other) => collide(edit, other));
    const isRename = former.has(foldName(base.slice(edit.span.start, edit.span.end)));
    if (rival && !isSame(edit, rival) && !isRename) {
      return undefined;
    }
    if (!rival && !inDraft.some((other) => isSame(edit, other))) {
      taken.push(edit);
    }
  }
  return applyEdits(base, [...taken, ...inDraft]);
}

/** The names of states, tools and variables that `before` has and `after` lacks. */
export function namesLost(before: Agent, after: Agent): string[] {
  const kept = new Set(occurrencesIn(after).map(({ name }) => name));
  return occurrencesIn(before)
    .map(({ name }) => name)
    .filter((name) => !kept.has(name));
}

function wordsOfName(name: string): string[] {
  return [name, transitionName(name)].flatMap((each) => [each, ...each.split(/[ _-]+/)]);
}

/** Edits that only touch can both be made, unless their words would run together. */
function collide(one: TextEdit, other: TextEdit): boolean {
  const runsInto = (first: TextEdit, second: TextEdit): boolean =>
    first.span.end === second.span.start &&
    TWO_LETTERS.test(first.text.slice(-1) + second.text.charAt(0));
  const overlap = one.span.start < other.span.end && other.span.start < one.span.end;
  return overlap || runsInto(one, other) || runsInto(other, one);
}

function isSame(one: TextEdit, other: TextEdit): boolean {
  const { start, end } = one.span;
  return start === other.span.start && end === other.span.end && one.text === other.text;
}
