import type { Change } from '../../features/diff/change';
import type { TokenChange } from '../../features/diff/consequences';
import { diffsAsMarkdown } from '../../features/diff/markdown';
import type { Comparison } from './compare';

export interface ComparisonJson {
  readonly changes: readonly InFile<Change>[];
  readonly tokens: readonly InFile<TokenChange>[];
  readonly notes: readonly InFile<{ readonly message: string }>[];
}

type InFile<Item> = Item & { readonly file: string };

export function comparisonJson({ agents }: Comparison): ComparisonJson {
  return {
    changes: agents.flatMap(({ path, diff }) =>
      diff.changes.map((change) => ({ ...change, file: path })),
    ),
    tokens: agents.flatMap(({ path, diff }) =>
      diff.tokens.map((change) => ({ ...change, file: path })),
    ),
    notes: agents.flatMap(({ path, diff }) =>
      diff.notes.map((message) => ({ message, file: path })),
    ),
  };
}

/** Failures are part of it, since those who read a pull request's comment do not see stderr. */
export function comparisonMarkdown({ agents, failures }: Comparison): string {
  return diffsAsMarkdown([
    ...failures.map(({ title, message }) => ({ title, notes: [`Not compared. ${message}`] })),
    ...agents.map(({ title, diff }) => ({ title, ...diff })),
  ]);
}
