import type { Agent } from '../../model/agent';
import type { Template } from '../../model/templates';
import { bracesIn, isTemplateLogic, templatesWithBraces } from './uses';
import { cachedByContent, cachedPer, onFirstUse } from '../../syntax/cached';
import type { JsonString } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import { matchAt } from '../mentions/words';

/** Braces that look like a variable and that the platform does not fill. */
interface BraceSlip {
  /** `logic`: `{{#if x}}`. `unclosed`: `{{x}`. `unopened`: `{x}}`. `single`: `{x}`. */
  readonly kind: 'logic' | 'unclosed' | 'unopened' | 'single';
  /** The variable's name or, for logic, all that stands between the braces. */
  readonly name: string;
  /** Indexes into the string's value. */
  readonly span: Span;
  /** Whether it is a slip only if the name is a known variable. It may be prose or JSON otherwise. */
  readonly needsKnownName: boolean;
}

export interface PlacedSlip extends BraceSlip {
  readonly template: Template;
}

export const placedSlips = cachedPer((agent: Agent): readonly PlacedSlip[] =>
  templatesWithBraces(agent).flatMap((template) =>
    slipsIn(template.string).map((slip) => ({ ...slip, template })),
  ),
);

export const slipsIn = cachedByContent((string: JsonString): readonly BraceSlip[] => {
  const hasStrayBrace = /[{}]/.test(string.value.replace(PLAIN_VARIABLE, ''));
  return [
    ...logicIn(string),
    ...(hasStrayBrace ? [...unclosedIn(string), ...halfOpenedIn(string)] : []),
  ];
});

/** Most texts have no braces but these. */
const PLAIN_VARIABLE = /\{\{\w{1,128}\}\}/g;
const NAME = '[\\p{L}_][\\p{L}\\p{M}\\p{N}_]{0,127}(?:[./-][\\p{L}\\p{M}\\p{N}_]{1,64}){0,4}';
const openedName = onFirstUse(() => new RegExp(`\\{\\{( ?)(${NAME})( ?\\}(?!\\}))?`, 'uy'));
const halfOpenedName = onFirstUse(() => new RegExp(`\\{(?<!\\{ ?\\{)(${NAME})\\}(\\}?)`, 'gu'));
const nameAtEnd = onFirstUse(() => new RegExp(`(?:^|[\\s(])(${NAME})$`, 'u'));
const STATEMENT = /\{%-?\s*([a-z]+\b[^{}%\n]{0,200})%\}/g;
const DECLARATION =
  /^.{0,200}\b(?:variables?|variablen)\b.*(?:\r?\n(?=\r?\n))?(?:\r?\n[ \t]*(?:[-*•{]|\d+[.)]).*)*/gim;
/** "Never read out a variable such as {name}". */
const TALK_OF_BRACES = /\b(?:never|not|don't|such as|like|e\.g\.)/i;
const REST_OF_BLOCK = /^(?:\/|else\b|elif\b|end(?:if|for)?\b)/;

/** A block is one mistake, so its later parts count only where nothing opens one. */
function logicIn(string: JsonString): BraceSlip[] {
  const statements = Array.from(
    string.value.matchAll(STATEMENT),
    ({ 0: whole, 1: name = '', index }) => ({
      name,
      span: { start: index, end: index + whole.length },
    }),
  );
  const expressions = bracesIn(string).placeholders.filter(({ name }) => isTemplateLogic(name));
  const parts = [...expressions, ...statements];
  const openers = parts.filter(({ name }) => !REST_OF_BLOCK.test(name));
  return (openers.length > 0 ? openers : parts.slice(0, 1)).map(({ name, span }) => ({
    kind: 'logic',
    name,
    span,
    needsKnownName: false,
  }));
}

function unclosedIn(string: JsonString): BraceSlip[] {
  const { placeholders, unclosed } = bracesIn(string);
  // In `{{a} and {b}}` the last braces seem to close the first.
  const closedByChance = placeholders.filter(({ name }) => /^[^{}]*\}/.test(name));
  return [...unclosed, ...closedByChance.map(({ span }) => span)].flatMap(({ start }) => {
    const [whole, space, name, brace] = matchAt(openedName(), string.value, start) ?? [];
    if (!whole || !name) {
      return [];
    }
    const span = { start, end: start + whole.length };
    return { kind: 'unclosed', name, span, needsKnownName: space !== '' && !brace } as const;
  });
}

function halfOpenedIn(string: JsonString): BraceSlip[] {
  const braced = Array.from(
    string.value.matchAll(halfOpenedName()),
    ({ 0: whole, 1: name = '', 2: second, index }): BraceSlip => {
      // In `{"guests": {guests}}` the second brace belongs to the sample.
      const isUnopened = second !== '' && !isInJsonSample(string.value, index);
      const end = index + (isUnopened ? whole.length : name.length + '{}'.length);
      return {
        kind: isUnopened ? 'unopened' : 'single',
        name,
        span: { start: index, end },
        needsKnownName: !isUnopened && !namesCalledVariables(string).has(name),
      };
    },
  );
  return [...braced, ...strayEndsIn(string)];
}

/** Those in a line that speaks of variables, or in the list under such a line. */
const namesCalledVariables = cachedByContent(
  ({ value }: JsonString): ReadonlySet<string | undefined> => {
    const declarations =
      value.match(DECLARATION)?.filter((lines) => !TALK_OF_BRACES.test(lines)) ?? [];
    return new Set(
      declarations.flatMap((lines) =>
        Array.from(lines.matchAll(halfOpenedName()), ([, name]) => name),
      ),
    );
  },
);

/** `name}}`, with no brace before it. */
function strayEndsIn(string: JsonString): BraceSlip[] {
  const { value } = string;
  const closed = new Set(bracesIn(string).placeholders.map(({ span }) => span.end));
  return [...value.matchAll(/\}\}/g)].flatMap(({ index }) => {
    const end = index + '}}'.length;
    const name = closed.has(end) ? undefined : nameAtEnd().exec(textBefore(value, index))?.[1];
    if (!name || isInJsonSample(value, index - name.length)) {
      return [];
    }
    return {
      kind: 'unopened',
      name,
      span: { start: index - name.length, end },
      needsKnownName: true,
    } as const;
  });
}

function isInJsonSample(text: string, index: number): boolean {
  return /(?:["']|[{,]\s*\w+)\s*:\s*$/.test(textBefore(text, index));
}

function textBefore(text: string, index: number): string {
  return text.slice(Math.max(0, index - 80), index);
}
