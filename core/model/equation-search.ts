import { holds, numberIn, subjectOf, testsPresence, type Equation } from './equation';
import type { EquationCondition } from './stage';

/** By name. A variable that is to stay unset is absent. */
export type Values = ReadonlyMap<string, string>;

/** The only values that a variable can have, where that is known. `undefined` stands for unset. */
export type DomainOf = (name: string) => readonly (string | undefined)[] | undefined;

const MAX_TRIES = 5000;
const MAX_PARTS = 3;

function conditionHolds(
  { join, terms }: EquationCondition,
  lookup: (name: string) => string | undefined,
): boolean {
  const isTrue = (term: Equation): boolean => holds(term, lookup);
  return terms.length > 0 && (join === 'all' ? terms.every(isTrue) : terms.some(isTrue));
}

/**
 * Values under which each `wanted` condition holds and no `unwanted` one does. "none" is a proof.
 * "unknown" is the answer where a term is more than a variable against a constant, or there are
 * too many values to try.
 */
export function findValues(
  wanted: readonly EquationCondition[],
  unwanted: readonly EquationCondition[],
  domainOf: DomainOf = () => undefined,
): Values | 'none' | 'unknown' {
  const terms = [...wanted, ...unwanted].flatMap((condition) => condition.terms);
  const names = [...new Set(terms.flatMap((term) => subjectOf(term) ?? []))];
  const termsOn = (name: string) => terms.filter((term) => subjectOf(term) === name);
  const choices = names.map((name) => domainOf(name) ?? telltaleValues(termsOn(name)));
  const combinations = choices.reduce((product, { length }) => product * length, 1);

  for (let number = 0; number < Math.min(combinations, MAX_TRIES); number++) {
    const values = combination(names, choices, number);
    const isTrue = (condition: EquationCondition) =>
      conditionHolds(condition, (name) => values.get(name));
    if (wanted.every(isTrue) && !unwanted.some(isTrue)) {
      return values;
    }
  }
  const isProof =
    combinations <= MAX_TRIES && terms.every(isPlain) && names.map(termsOn).every(areTelling);
  return isProof ? 'none' : 'unknown';
}

function combination(
  names: readonly string[],
  choices: readonly (readonly (string | undefined)[])[],
  number: number,
): Values {
  const values = new Map<string, string>();
  let rest = number;
  choices.forEach((options, index) => {
    const value = options[rest % options.length];
    rest = Math.floor(rest / options.length);
    if (value !== undefined) {
      values.set(names[index] ?? '', value);
    }
  });
  return values;
}

/** A value for each way in which the terms can come out, the most natural first. */
function telltaleValues(terms: readonly Equation[]): (string | undefined)[] {
  const constants = terms.flatMap((term) => (testsPresence(term) ? [] : (term.right?.value ?? '')));
  const numbers = terms.some(isOrdering) ? sortedNumbersIn(constants) : [];
  const around = numbers.flatMap((number, index) => {
    const next = numbers[index + 1] ?? number + 2;
    const between = number + 1 < next ? number + 1 : (number + next) / 2;
    // Equality goes by text, so one number has several spellings.
    return [String(between), String(number - 1), `${number} `];
  });
  const joined = partsSought(terms)
    .slice(0, MAX_PARTS)
    .reduce<string[]>((texts, part) => [...texts, ...texts.map((text) => `${text}${part} `)], ['']);
  return [...new Set([...constants, ...around, ...joined.slice(1), 'other', '\u2026', undefined])];
}

function sortedNumbersIn(texts: readonly string[]): number[] {
  const numbers = texts.map(numberIn).filter((number) => Number.isFinite(number));
  return [...new Set(numbers)].sort((first, second) => first - second);
}

function partsSought(terms: readonly Equation[]): string[] {
  const searches = terms.filter(({ operator }) => operator?.endsWith('contains'));
  return [...new Set(searches.map(({ right }) => right?.value ?? ''))];
}

/** Whether `telltaleValues` misses no outcome of these terms. */
function areTelling(terms: readonly Equation[]): boolean {
  const parts = partsSought(terms);
  return parts.length === 0 || (parts.length <= MAX_PARTS && !terms.some(isOrdering));
}

/** Whether a term holds one variable against a constant. */
export function isPlain(term: Equation): boolean {
  const isConstant = testsPresence(term) || !term.right?.value.includes('{{');
  return term.operator !== undefined && subjectOf(term) !== undefined && isConstant;
}

export function isOrdering({ operator }: Equation): boolean {
  return operator === '<' || operator === '<=' || operator === '>' || operator === '>=';
}
