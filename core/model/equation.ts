import type { JsonObject } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { fillPlaceholders, isVariableName, type VariableLookup } from '../syntax/placeholders';

export const OPERATORS = [
  '==',
  '!=',
  '>',
  '>=',
  '<',
  '<=',
  'contains',
  'not_contains',
  'exists',
  'not_exist',
] as const;

export type Operator = (typeof OPERATORS)[number];

/** One comparison. Either side may hold `{{variables}}`. */
export interface Equation {
  readonly node: JsonObject;
  readonly left: JsonString | undefined;
  /** Absent if it is none that we know. */
  readonly operator: Operator | undefined;
  readonly right: JsonString | undefined;
}

const ONE_VARIABLE = /^\s*\{\{([^{}]+)\}\}\s*$/;

/** The variable that is the whole left side. Real calls show that it works without braces too. */
export function subjectOf({ left, right }: Equation): string | undefined {
  const written = left?.value ?? '';
  const braced = ONE_VARIABLE.exec(written)?.[1]?.trim();
  const isBare = /^[\p{L}_]\S*$/u.test(written) && !right?.value.includes('{{');
  return braced ?? (isBare && isVariableName(written) ? written : undefined);
}

export function testsPresence({ operator }: Pick<Equation, 'operator'>): boolean {
  return operator === 'exists' || operator === 'not_exist';
}

/** Both sides with their variables filled. A side that reads an unset variable has no value. */
export function operandsOf(
  equation: Equation,
  lookup: VariableLookup,
): { left: string | undefined; right: string | undefined } {
  const subject = subjectOf(equation);
  return {
    left: subject === undefined ? filled(equation.left, lookup) : lookup(subject),
    right: filled(equation.right, lookup),
  };
}

export function holds(equation: Equation, lookup: VariableLookup): boolean {
  const { left, right } = operandsOf(equation, lookup);
  return compare(left, equation.operator, right);
}

/** Text is compared exactly. That only a negation holds of an unset variable is our guess. */
export function compare(
  left: string | undefined,
  operator: Operator | undefined,
  right: string | undefined,
): boolean {
  if (operator === 'exists' || operator === 'not_exist') {
    return (left !== undefined) === (operator === 'exists');
  }
  if (left === undefined || right === undefined) {
    return operator === '!=' || operator === 'not_contains';
  }
  switch (operator) {
    case '==':
      return left === right;
    case '!=':
      return left !== right;
    case 'contains':
      return left.includes(right);
    case 'not_contains':
      return !left.includes(right);
    case '>':
      return numberIn(left) > numberIn(right);
    case '>=':
      return numberIn(left) >= numberIn(right);
    case '<':
      return numberIn(left) < numberIn(right);
    case '<=':
      return numberIn(left) <= numberIn(right);
    case undefined:
      return false;
  }
}

/** `NaN` for a text that is empty or no number, of which every ordering is false. */
export function numberIn(text: string): number {
  return text.trim() === '' ? NaN : Number(text);
}

/** `{{plan}} == "gold" and {{age}} >= 18`. */
export function formulaOf(terms: readonly Equation[], join: 'all' | 'any'): string {
  return terms.map(termFormula).join(join === 'all' ? ' and ' : ' or ');
}

export function termFormula(equation: Equation): string {
  const { left, operator, right } = equation;
  const subject = subjectOf(equation);
  const start = `${subject === undefined ? shown(left) : `{{${subject}}}`} ${wordFor(operator)}`;
  return testsPresence(equation) ? start : `${start} ${shown(right)}`;
}

export function wordFor(operator: Operator | undefined): string {
  if (operator === 'not_exist') {
    return 'does not exist';
  }
  return operator === 'not_contains' ? 'does not contain' : (operator ?? '?');
}

function shown(operand: JsonString | undefined): string {
  const text = operand?.value ?? '';
  return ONE_VARIABLE.test(text) || !Number.isNaN(numberIn(text)) ? text : JSON.stringify(text);
}

function filled(operand: JsonString | undefined, lookup: VariableLookup): string | undefined {
  const unset: string[] = [];
  const text = fillPlaceholders(operand?.value ?? '', (name) => {
    const value = lookup(name);
    if (value === undefined) {
      unset.push(name);
    }
    return value;
  });
  return unset.length > 0 ? undefined : text;
}
