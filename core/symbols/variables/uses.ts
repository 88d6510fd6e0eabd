import type { Agent, Stage } from '../../model/agent';
import { subjectOf } from '../../model/equation';
import { toolsWrittenIn } from '../../model/stages';
import { templatesIn, templatesOf, type Template } from '../../model/templates';
import type { Tool } from '../../model/tool';
import { cachedByContent, cachedPer, onFirstUse } from '../../syntax/cached';
import { spanOfPart, type JsonString } from '../../syntax/json-string';
import { isVariableName, scanPlaceholders, withNested } from '../../syntax/placeholders';
import type { Span } from '../../syntax/span';
import { fileOrigins } from './origins';

/** A place where the platform reads a variable: `{{name}}` in a template, or `dv.name` in code. */
export interface VariableUse extends Reading {
  readonly template: Template;
  readonly isInCode: boolean;
}

/** Spans are indexes into the string's value. */
interface Reading {
  readonly name: string;
  readonly nameSpan: Span;
  /** With the braces, or with `dv`. */
  readonly span: Span;
}

/** A string's placeholders, nested ones included, and each `{{` that is left open. */
export const bracesIn = cachedByContent(({ value }: JsonString) => {
  const { placeholders, unclosed } = scanPlaceholders(value.includes('{{') ? value : '');
  return { placeholders: withNested(placeholders), unclosed };
});

/** The words in back-ticks, which is how prose names a variable without filling it in. */
export const backTickedIn = cachedByContent(({ value }: JsonString) =>
  value.includes('`') ? Array.from(value.matchAll(/`([^`\s]{1,128})`/g), ([, name]) => name) : [],
);

/** The templates that hold a brace. Most hold none. */
export const templatesWithBraces = cachedPer((agent: Agent): readonly Template[] =>
  templatesOf(agent).filter(({ string }) => hasBrace(string)),
);

/** The scripts of the code tools. */
export const scriptsOf = cachedPer((agent: Agent): readonly Template[] =>
  [undefined, ...agent.stages].flatMap((stage) =>
    scriptsAmong(toolsWrittenIn(agent, stage), stage),
  ),
);

/** The general ones, then each state's, its prompt first; those in code come last. */
export const variableUses = cachedPer((agent: Agent): readonly VariableUse[] =>
  usesAmong(agent, templatesOf(agent).filter(mayReadVariable), scriptsOf(agent)),
);

/** Those of one stage or, with none, those that apply in every stage. */
export function variableUsesIn(agent: Agent, stage: Stage | undefined): VariableUse[] {
  return usesAmong(
    agent,
    templatesIn(agent, stage),
    scriptsAmong(toolsWrittenIn(agent, stage), stage),
  );
}

function usesAmong(
  agent: Agent,
  templates: readonly Template[],
  scripts: readonly Template[],
): VariableUse[] {
  const uses: VariableUse[] = [];
  for (const template of templates) {
    if (isBareOperand(template)) {
      const whole = { start: 0, end: template.string.value.length };
      uses.push({
        name: template.string.value,
        nameSpan: whole,
        span: whole,
        template,
        isInCode: false,
      });
    }
    for (const { name, nameSpan, span, isVariable } of readingsInBraces(template.string)) {
      if (isVariable || fileOrigins(agent).has(name)) {
        uses.push({ name, nameSpan, span, template, isInCode: false });
      }
    }
  }
  for (const template of scripts) {
    for (const reading of readingsInCode(template.string)) {
      uses.push({ ...reading, template, isInCode: true });
    }
  }
  return uses;
}

/** The left side of an equation that names its variable without braces. */
export function isBareOperand({ string, equation }: Template): boolean {
  return equation?.left === string && subjectOf(equation) === string.value;
}

function mayReadVariable({ string, role }: Template): boolean {
  return role === 'operand' || hasBrace(string);
}

/** Where in the file the name is written. */
export function spanOfUse({ template, nameSpan }: VariableUse): Span {
  return spanOfPart(template.string, nameSpan);
}

/** Whether what stands between braces is the syntax of a template language. */
export function isTemplateLogic(content: string): boolean {
  return /\W/.test(content)
    ? blockStart().test(content) || expressionStart().test(content)
    : BLOCK_WORD.test(content);
}

const BLOCK_WORD = /^(?:else|end(?:if|for)?)$/;
const blockStart = onFirstUse(() => /^(?:[#/^>]\s*\p{L}|(?:if|elif|else if|unless) \S)/u);
const expressionStart = onFirstUse(
  () => /^[\p{L}_][\p{L}\p{N}_.]*(?:\s*(?:\||&&|\?\?|\?.+:|[!=<>]=)|\s+[-+*<>]\s|\()/u,
);

/** Prose about placeholders: "text with {{ or }} in it", "never say {{variable_name}} aloud". */
const TALK_OF_PLACEHOLDERS =
  /^(?:or|and|and\/or|oder|und|(?:dynamic[_ ])?(?:variable|placeholder)(?:s|[_ ]?name)?)$/i;

/** `dv.name`, `dv?.name` or `dv["name"]`, but no method of `dv` itself. */
const codeReading = onFirstUse(
  () =>
    /(?<![\w$.])dv(?:\??\.([\p{L}_$][\p{L}\p{N}_$]*)(?![\p{L}\p{N}_$(])|(?:\?\.)?\[(["'])([^"'\\\n]{1,256})\2\])/gu,
);

function hasBrace({ value }: JsonString): boolean {
  return value.includes('{') || value.includes('}');
}

const readingsInBraces = cachedByContent((string: JsonString) =>
  bracesIn(string).placeholders.map(({ name, nameSpan, span }) => ({
    name,
    nameSpan,
    span,
    isVariable: readsAsVariable(name),
  })),
);

function readsAsVariable(name: string): boolean {
  return isVariableName(name) && !TALK_OF_PLACEHOLDERS.test(name) && !isTemplateLogic(name);
}

const readingsInCode = cachedByContent(({ value }: JsonString): Reading[] =>
  Array.from(value.matchAll(codeReading()), ({ 0: whole, 1: property, 3: key = '', index }) => {
    const name = property ?? key;
    const end = index + whole.length;
    const nameEnd = property ? end : end - '"]'.length;
    return {
      name,
      nameSpan: { start: nameEnd - name.length, end: nameEnd },
      span: { start: index, end },
    };
  }),
);

function scriptsAmong(tools: readonly Tool[], stage: Stage | undefined): Template[] {
  return tools.flatMap((tool): Template[] =>
    tool.effect.kind === 'code' && tool.effect.code
      ? [{ string: tool.effect.code, role: 'tool', stage, tool }]
      : [],
  );
}
