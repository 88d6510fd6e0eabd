import type { Agent, Stage } from '../../model/agent';
import { movesInto } from '../../model/routes';
import { firstStage, toolRunBy, toolsWrittenIn } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { wordsOf } from '../../symbols/mentions/words';
import { scriptsOf, type VariableUse } from '../../symbols/variables/uses';
import { cachedPer } from '../../syntax/cached';
import { guardOf } from './use-groups';

/** Where the author seems to expect a variable from, although nothing there sets it. */
export type IntendedSource =
  /** The tool stores that field of its result, under another name. */
  | { readonly kind: 'renamed'; readonly tool: Tool; readonly storedAs: string }
  /** The tool's script returns a field of that name. */
  | { readonly kind: 'returned'; readonly tool: Tool }
  /** The tool is named after it, or it is tested as soon as the tool has run. */
  | { readonly kind: 'result' | 'extraction'; readonly tool: Tool }
  /** A prompt tells the model to store it. */
  | { readonly kind: 'talk' };

const LOOK_UPS = new Set(wordsOf('lookUps'));
const RETURNED_OBJECT = /\breturn\s*\{([^{}]{1,500})\}/g;
const FIELD = /(?:^|,)\s*["']?([\w$]+)["']?\s*(?=[:,]|$)/g;

/** `uses` are all those of one variable. */
export function intendedSourceOf(
  agent: Agent,
  name: string,
  uses: readonly VariableUse[],
): IntendedSource | undefined {
  if (uses.some(({ isInCode }) => isInCode)) {
    return undefined;
  }
  const readings = uses.filter((use) => !use.template.stage || guardOf(use) !== 'store');
  // What is read from the start is likely to come with the call, whatever else may set it later.
  if (readings.some(({ template: { stage } }) => !stage || stage === firstStage(agent))) {
    return undefined;
  }
  return (
    sourcesByName(agent).get(name) ??
    sourceBeforeTests(agent, readings) ??
    (readings.length < uses.length ? { kind: 'talk' } : undefined)
  );
}

/** Whether the file shows the very field. The other signs may also fit a value that calls bring. */
export function isEvident(source: IntendedSource | undefined): boolean {
  return source?.kind === 'renamed' || source?.kind === 'returned';
}

/** Of two sources for a name, the later and surer one stays. */
const sourcesByName = cachedPer((agent: Agent) => {
  const sources = new Map<string, IntendedSource>();
  const tools = [undefined, ...agent.stages]
    .flatMap((stage) => toolsWrittenIn(agent, stage))
    .filter(hasResult);
  for (const tool of tools) {
    const [, verb = '', subject] = /^([a-z]+)_(?:up_)?(\w+)$/.exec(tool.name?.value ?? '') ?? [];
    if (subject && LOOK_UPS.has(verb)) {
      sources.set(subject, { kind: 'result', tool });
    }
  }
  for (const { tool, string } of scriptsOf(agent)) {
    if (tool) {
      fieldsReturnedBy(string.value).forEach((field) =>
        sources.set(field, { kind: 'returned', tool }),
      );
    }
  }
  for (const tool of tools) {
    for (const { name, path } of tool.responseVariables) {
      const field = path.slice(path.lastIndexOf('.') + 1);
      sources.set(field, { kind: 'renamed', tool, storedAs: name.value });
    }
  }
  return sources;
});

function fieldsReturnedBy(script: string): string[] {
  return [...script.matchAll(RETURNED_OBJECT)].flatMap(([, fields = '']) =>
    Array.from(fields.matchAll(FIELD), ([, field = '']) => field),
  );
}

function sourceBeforeTests(agent: Agent, uses: readonly VariableUse[]): IntendedSource | undefined {
  const tools = uses.map(({ template: { stage, equation } }) =>
    stage && equation ? toolJustRunAt(agent, stage) : undefined,
  );
  const [tool] = tools;
  if (!tool || tools.some((other) => other !== tool)) {
    return undefined;
  }
  if (tool.effect.kind === 'extract') {
    return { kind: 'extraction', tool };
  }
  return hasResult(tool) ? { kind: 'result', tool } : undefined;
}

/** The stage's own, or that of the one stage which leads to a branch. */
function toolJustRunAt(agent: Agent, stage: Stage): Tool | undefined {
  if (stage.work.kind !== 'branch') {
    return toolRunBy(agent, stage);
  }
  const [before, ...others] = new Set(movesInto(agent, stage).map(({ from }) => from));
  return before && others.length === 0 ? toolRunBy(agent, before) : undefined;
}

function hasResult({ effect }: Tool): boolean {
  return effect.kind === 'request' || effect.kind === 'code';
}
