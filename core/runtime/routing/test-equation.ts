import {
  formulaOf,
  holds,
  numberIn,
  operandsOf,
  testsPresence,
  wordFor,
  type Equation,
} from '../../model/equation';
import type { EquationCondition } from '../../model/stage';
import type { VariableLookup } from '../../syntax/placeholders';
import { quote } from '../../syntax/wording';
import type { TestedExit } from '../log/why';

/** That an empty list is false is our guess. */
export function testEquation(
  { terms, join }: EquationCondition,
  lookup: VariableLookup,
): TestedExit {
  const values = new Map<string, string | undefined>();
  const noting: VariableLookup = (name) => values.set(name, lookup(name)).get(name);
  const results = terms.map((term) => holds(term, noting));
  const isTrue = results.includes(true) && (join === 'any' || !results.includes(false));
  const unset = [...values.keys()].filter((name) => values.get(name) === undefined);
  const filled = terms
    .map((term) => filledTerm(term, lookup))
    .join(join === 'all' ? ' and ' : ' or ');
  return {
    condition: terms.length > 0 ? formulaOf(terms, join) : 'An empty equation',
    outcome: isTrue ? 'true' : 'false',
    filled: unset.length < values.size ? filled : undefined,
    unset,
  };
}

function filledTerm(term: Equation, lookup: VariableLookup): string {
  const { left, right } = operandsOf(term, lookup);
  const start = `${shown(left)} ${wordFor(term.operator)}`;
  return testsPresence(term) ? start : `${start} ${shown(right)}`;
}

/** A number with spaces around it is quoted, since `==` compares text. */
function shown(value: string | undefined): string {
  if (value === undefined) {
    return 'unset';
  }
  return value === value.trim() && !Number.isNaN(numberIn(value)) ? value : quote(value);
}
