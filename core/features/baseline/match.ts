import type { Finding } from '../../rules/rule';
import { isIntact } from '../../syntax/json-tree';
import type { Entry, FileRecord } from './baseline';
import { candidateOf, namesIn, type Candidate, type Subject } from './entries';

export interface Sifted {
  /** The findings that no entry stands for, in their order. */
  readonly reported: readonly Finding[];
  /** For each finding that is hidden, its entry as it would be written today. */
  readonly hidden: readonly Entry[];
  /** The entries that stand for no finding. */
  readonly stale: readonly Entry[];
}

/** One way to pair entries with findings: those with one key pair off if they also fit. */
interface Pass {
  readonly keyOf: (entry: Entry) => readonly (string | undefined)[];
  readonly fits?: (old: Entry, today: Candidate, file: Subject) => boolean;
}

const NAMES = ['state', 'part', 'about'] as const;

const UNTOUCHED: Pass = {
  keyOf: ({ rule, state, part, about, context }) => [rule, state, part, about, context],
};
const REWORDED: Pass = { keyOf: ({ rule, state, part, about }) => [rule, state, part, about] };
const RENAMED: Pass = { keyOf: ({ rule }) => [rule], fits: isSameButForNames };

export function isAcceptable({ severity }: Finding): boolean {
  return severity !== 'error';
}

/** Whether the findings tell which entries are needed. Past a syntax error, most rules wait. */
export function isFullyChecked({ tree }: Subject): boolean {
  return isIntact(tree) && tree.refusal === undefined;
}

export function candidatesIn(file: Subject, findings: readonly Finding[]): Candidate[] {
  return findings.filter(isAcceptable).map((finding) => candidateOf(file, finding));
}

/** Each entry hides one finding at most, so one more of a kind is reported. */
export function sift(
  file: Subject,
  findings: readonly Finding[],
  entries: readonly Entry[],
): Sifted {
  const rules = new Set(entries.map(({ rule }) => rule));
  const candidates = candidatesIn(
    file,
    findings.filter(({ rule }) => rules.has(rule)),
  );
  const { paired, stale } = pair(file, candidates, entries, [UNTOUCHED, REWORDED, RENAMED]);
  const hidden = new Set(paired.map(({ finding }) => finding));
  return {
    reported: findings.filter((finding) => !hidden.has(finding)),
    hidden: paired.map(({ entry }) => entry),
    stale: isFullyChecked(file) ? stale : [],
  };
}

/** The records that may be this file's under an earlier path, the likeliest first. */
export function recordsLike(
  file: Subject,
  findings: readonly Finding[],
  records: readonly FileRecord[],
): FileRecord[] {
  const candidates = records.length > 0 ? candidatesIn(file, findings) : [];
  return records
    .map((record) => {
      const { paired } = pair(file, candidates, record.findings, [UNTOUCHED, RENAMED]);
      return { record, shared: paired.length };
    })
    .filter(
      ({ record, shared }) => 2 * shared > Math.min(record.findings.length, candidates.length),
    )
    .sort((first, second) => second.shared - first.shared)
    .map(({ record }) => record);
}

function pair(
  file: Subject,
  candidates: readonly Candidate[],
  entries: readonly Entry[],
  passes: readonly Pass[],
): { paired: Candidate[]; stale: Entry[] } {
  const unpaired = new Set(candidates);
  const stale = new Set(entries);
  for (const { keyOf, fits = () => true } of passes) {
    const byKey = new Map<string, Set<Entry>>();
    for (const entry of stale) {
      const key = JSON.stringify(keyOf(entry));
      byKey.set(key, (byKey.get(key) ?? new Set<Entry>()).add(entry));
    }
    for (const candidate of unpaired) {
      const alike = byKey.get(JSON.stringify(keyOf(candidate.entry)));
      const old = [...(alike ?? [])].find((each) => fits(each, candidate, file));
      if (old) {
        alike?.delete(old);
        stale.delete(old);
        unpaired.delete(candidate);
      }
    }
  }
  return { paired: candidates.filter((each) => !unpaired.has(each)), stale: [...stale] };
}

/** A rename may have changed mentions in the text around the finding, so they are changed back. */
function isSameButForNames(old: Entry, { entry, contextAfter }: Candidate, file: Subject): boolean {
  const changed = NAMES.filter((key) => old[key] !== entry[key]);
  const changeBack = (text: string): string =>
    text.replace(/[\p{L}\p{N}_-]+/gu, (word) => {
      const key = changed.find((each) => entry[each] === word);
      return (key && old[key]) ?? word;
    });
  return (
    changed.every((key) => isRenamed(old[key], entry[key], file)) &&
    (old.context === entry.context || old.context === contextAfter(changeBack))
  );
}

/** A name that is still in use was not renamed: the same mistake was made with another. */
function isRenamed(old: string | undefined, today: string | undefined, file: Subject): boolean {
  const names = namesIn(file);
  return old !== undefined && today !== undefined && !names.has(old) && names.has(today);
}
