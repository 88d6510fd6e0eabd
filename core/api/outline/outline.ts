import { safeStart } from '../../features/output/markup';
import { distinctTitle, wordsOf } from '../../features/output/stage-words';
import type { Agent, Stage } from '../../model/agent';
import { firstStage } from '../../model/stages';
import { fileOrigins, isPlatformVariable } from '../../symbols/variables/origins';
import { variableUses } from '../../symbols/variables/uses';
import { printable } from '../../syntax/printable';
import { counted, quote } from '../../syntax/wording';
import type { CountTokens } from '../../tokens/counter';
import { loadCounter } from '../../tokens/load-counter';
import { testsAround, type TestsAround } from '../edit/tests-around';
import { FileError, type ReadableFiles } from '../files';
import { findStage } from '../find-stage';
import { readAgentAt } from '../read-agent';
import { briefLine, detailLines, fullLines, listLine, toolNames } from './stage-lines';

export interface OutlineOptions {
  /** One stage to describe in full, in place of the whole agent. */
  readonly state?: string;
  /** How many stages to pass over. */
  readonly offset?: number;
  readonly maxTokens: number;
}

/** For the lines that say what was left out. */
const RESERVED_TOKENS = 100;

/** A map of the agent, as detailed as fits. Rejects with a `FileError`. */
export async function outlineAgent(
  files: ReadableFiles,
  path: string,
  { state, offset = 0, maxTokens }: OutlineOptions,
): Promise<string[]> {
  const agent = await readAgentAt(files, path);
  const count = await loadCounter();
  if (state !== undefined) {
    return detailLines(agent, findStage({ path, agent }, state), count).map(printable);
  }
  if (offset > 0 && offset >= agent.stages.length) {
    throw new FileError(
      path,
      `It has only ${counted(agent.stages.length, agent.dialect.stageNoun)}.`,
    );
  }
  const head = offset > 0 ? [] : headLines(path, agent, await testsAround(files, path), count);
  const room = maxTokens - RESERVED_TOKENS - count(head.join('\n'));
  return [...head, ...stageLines(agent, offset, { room, count })].map(printable);
}

function headLines(path: string, agent: Agent, tests: TestsAround, count: CountTokens): string[] {
  const { dialect, stages, generalPrompt, generalTools, sharedTools, opening } = agent;
  const words = wordsOf(agent);
  const kinds = { flow: 'conversation flow', states: 'multi-prompt agent' };
  const edges = stages.flatMap(({ exits }) => exits).length;
  const shape =
    stages.length > 0 || dialect.kind === 'flow'
      ? `${kinds[dialect.kind]}, ${counted(stages.length, words.stage)}, ${counted(edges, 'edge')}`
      : 'single-prompt agent';
  const start = firstStage(agent);
  const set = fileOrigins(agent);
  const inputs = variableUses(agent)
    .map(({ name }) => name)
    .filter((name) => !set.has(name) && !isPlatformVariable(agent, name));
  const testFiles = tests.found.map(
    ({ path: each, file }) =>
      `${each} (${counted(file.scenarios.length, 'scenario')}, ${counted(file.guarantees.length, 'guarantee')})`,
  );
  return [
    `${path}: ${dialect.label} ${shape}.`,
    ...(start ? [`${words.Start}: ${distinctTitle(agent, start)}`] : []),
    ...(agent.isFlex ? ['Flex mode: the model moves freely among the nodes.'] : []),
    `${words.GeneralPrompt}: ${counted(count(generalPrompt?.value ?? ''), 'token')}`,
    ...(opening.message ? [`Opening: ${JSON.stringify(safeStart(opening.message.value))}`] : []),
    ...listLine('General tools', toolNames(generalTools)),
    ...listLine('Tools', toolNames(sharedTools)),
    ...listLine('Variables that it sets', [...set.keys()]),
    ...listLine('Variables that must come with the call', inputs),
    ...listLine('Tests', testFiles.length > 0 ? testFiles : ['none']),
    ...tests.notes,
  ];
}

interface Budget {
  readonly room: number;
  readonly count: CountTokens;
}

function stageLines(agent: Agent, offset: number, budget: Budget): string[] {
  const noun = agent.dialect.stageNoun;
  const stages = agent.stages.slice(offset);
  if (stages.length === 0) {
    return [];
  }
  const full = linesThatFit(stages, (stage) => fullLines(agent, stage, budget.count), budget);
  if (full.length === stages.length) {
    return ['', ...full.flat()];
  }
  const brief = linesThatFit(stages, (stage) => [briefLine(agent, stage)], budget).flat();
  const rest = stages.length - brief.length;
  const more = `Left out: ${counted(rest, `more ${noun}`)}. Ask again with ${quote('offset')}: ${offset + brief.length}.`;
  return [
    '',
    `Each ${noun}, and where its edges lead. Conditions are left out: give "state" to see them.`,
    ...brief,
    ...(rest > 0 ? [more] : []),
  ];
}

/** At least those of the first stage, so that paging always gets on. */
function linesThatFit(
  stages: readonly Stage[],
  linesOf: (stage: Stage) => string[],
  { room, count }: Budget,
): string[][] {
  const fitting: string[][] = [];
  let used = 0;
  for (const stage of stages) {
    const lines = linesOf(stage);
    used += count(`${lines.join('\n')}\n`);
    if (used > room && fitting.length > 0) {
      break;
    }
    fitting.push(lines);
  }
  return fitting;
}
