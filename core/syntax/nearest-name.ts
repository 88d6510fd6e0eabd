import { distance } from 'fastest-levenshtein';

/** Past this, a name is no slip of the fingers, and comparing it would be slow. */
const MAX_NAME_LENGTH = 128;

/** A name without what people vary by accident: case, width, spaces and separators. */
export function foldName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.-]+/g, '');
}

/** The candidate that `name` was most likely meant to be, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const folded = foldName(name);
  if (folded === '' || folded.length > MAX_NAME_LENGTH) {
    return undefined;
  }
  let nearest: string | undefined;
  let nearestDistance = Infinity;
  for (const candidate of candidates) {
    const other = foldName(candidate.slice(0, MAX_NAME_LENGTH));
    const edits = distance(folded, other);
    if (edits < nearestDistance && isClose(folded, other, edits)) {
      nearest = candidate;
      nearestDistance = edits;
    }
  }
  return nearest;
}

function isClose(first: string, second: string, edits: number): boolean {
  const [shorter, longer] = first.length < second.length ? [first, second] : [second, first];
  const isPart = shorter.length >= 3 && longer.includes(shorter);
  return isPart || edits <= Math.min(Math.ceil(longer.length / 3), shorter.length - 1);
}
