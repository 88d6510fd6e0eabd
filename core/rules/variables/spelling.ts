import { distance } from 'fastest-levenshtein';
import type { Agent } from '../../model/agent';
import { SYSTEM_VARIABLES } from '../../model/system-variables';
import { fileOrigins, isInput, type Inputs } from '../../symbols/variables/origins';
import { cachedPer } from '../../syntax/cached';
import { foldName, nearestName } from '../../syntax/nearest-name';
import { useGroups, usedNames } from './use-groups';

/** The known variable from which an unknown name differs only in case, spaces or separators. */
export function rightSpelling(agent: Agent, name: string, inputs: Inputs): string | undefined {
  if (fileOrigins(agent).has(name) || isInput(name, inputs)) {
    return undefined;
  }
  const folded = foldName(name);
  const right =
    ownSpellings(agent).get(folded) ??
    (inputs && inputSpellings(inputs).get(folded)) ??
    SYSTEM_SPELLINGS.get(folded) ??
    zonedSpelling(name);
  return right === name ? undefined : right;
}

/**
 * The variable that an unknown name is a slip for. Names one edit apart can both be meant, so only
 * a variable that nothing uses counts.
 */
export function likelyTypoOf(agent: Agent, name: string): string | undefined {
  const { unused, results } = typoSearches(agent);
  if (!results.has(name) && results.size < MAX_SEARCHES) {
    const nearest = nearestName(name, unused);
    results.set(name, nearest !== undefined && isTypoAway(name, nearest) ? nearest : undefined);
  }
  return results.get(name);
}

/** Where the file spells a name that it never sets in several ways, the better one, if this is not it. */
export function usualSpelling(agent: Agent, name: string): string | undefined {
  const usual = usualSpellings(agent).get(foldName(name));
  return usual === name || fileOrigins(agent).has(name) ? undefined : usual;
}

export function isTypoAway(name: string, other: string): boolean {
  return distance(name, other) <= MAX_TYPO_EDITS;
}

/** Each search compares every unused name, so a file full of unknown names gets only this many. */
const MAX_SEARCHES = 50;
const MAX_TYPO_EDITS = 2;

/** A contact's fields are not among these: `firstName` is a common name for an input. */
const SYSTEM_SPELLINGS = byFoldedName(SYSTEM_VARIABLES.keys());

const ownSpellings = cachedPer((agent: Agent) => byFoldedName(fileOrigins(agent).keys()));
const inputSpellings = cachedPer((inputs: readonly string[]) => byFoldedName(inputs));

/** A name without spaces wins, then the one that is used most, then the first. */
const usualSpellings = cachedPer((agent: Agent) => {
  const counts = new Map<string, number>();
  for (const { name, uses } of useGroups(agent)) {
    counts.set(name, (counts.get(name) ?? 0) + uses.length);
  }
  const spaces = (name: string): number => Number(/\s/.test(name));
  const ranked = [...counts].sort(
    ([first, firstCount], [second, secondCount]) =>
      spaces(first) - spaces(second) || secondCount - firstCount,
  );
  return byFoldedName(ranked.map(([name]) => name));
});

const typoSearches = cachedPer((agent: Agent) => {
  const used = usedNames(agent);
  return {
    unused: [...fileOrigins(agent).keys()].filter((name) => !used.has(name)),
    results: new Map<string, string | undefined>(),
  };
});

/** `Current Time Europe/Oslo` is `current_time_Europe/Oslo`. */
function zonedSpelling(name: string): string | undefined {
  const [, unit, zone] = /^current[ _-]?(time|hour|calendar)[ _-]?([a-z]+\/.+)$/i.exec(name) ?? [];
  return unit && zone && `current_${unit.toLowerCase()}_${zone}`;
}

function byFoldedName(names: Iterable<string>): Map<string, string> {
  return new Map([...names].reverse().map((name) => [foldName(name), name]));
}
