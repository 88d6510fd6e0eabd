import type { Outcome, Tally } from '../../../core/runtime/replies/ask-again';

export interface TallyRow {
  readonly label: string;
  /** One for each tally. Absent where that round neither offered nor saw this outcome. */
  readonly cells: readonly (Outcome | undefined)[];
}

/** Lines up the outcomes of several rounds, between which the file may have changed. */
export function tallyRows(tallies: readonly Tally[]): TallyRow[] {
  const rounds = tallies.map(
    ({ outcomes }) => new Map(outcomes.map((each) => [labelOf(each), each])),
  );
  const labels = new Set(rounds.flatMap((round) => [...round.keys()]));
  return [...labels].map((label) => ({ label, cells: rounds.map((round) => round.get(label)) }));
}

function labelOf({ kind, name, label = name }: Outcome): string {
  switch (kind) {
    case 'stayed':
      return name === '' ? 'Only spoke' : `Stayed in ${label}`;
    case 'none':
      return 'Chose no condition';
    case 'move':
      return `Moved to ${label}`;
    case 'tool':
      return `Called ${name}`;
    case 'refused':
      return `Invalid call of ${name}`;
  }
}
