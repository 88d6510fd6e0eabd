import { setMaxListeners } from 'node:events';
import * as timers from 'node:timers/promises';
import { findSuites, whyNothingToRun } from '../../core/api/tests/find-suites';
import { isFailure, type Report } from '../../core/api/tests/report';
import { coverageLines, resultLines, summaryLines } from '../../core/api/tests/report-text';
import { resultOfFault } from '../../core/api/tests/results';
import { runSuites, type RunOptions } from '../../core/api/tests/run-suites';
import { NO_PAINT } from '../../core/features/output/paint';
import type { ModelFor, Project } from '../project';
import * as z from '../sdk';
import { defineTool, EDITS, READS, type Tool } from '../tool';

const INPUT = z.strictObject({
  file: z
    .string()
    .min(1)
    .optional()
    .describe('An agent, a test file or a folder. Default: the whole project.'),
  filter: z
    .string()
    .optional()
    .describe('Only the scenarios and guarantees whose name holds this.'),
});

const COMMON = {
  name: 'test',
  title: 'Run tests',
  wayToRest: 'Narrow it with "file" or "filter".',
};

const DESCRIPTION =
  "Prove the guarantees of voice agents, and run their scenarios (test conversations in *.agent.test.json), with tools mocked. Lists what did not pass, and the coverage. A replay plays a model's recorded replies: it proves the wiring, not what a model will choose. Stale means that it passes, but prompts have changed since the recording.";

export const replayTest = defineTool({
  ...COMMON,
  description: `${DESCRIPTION} This server only replays. The user can record with "agent-json test --record".`,
  input: INPUT,
  annotations: READS,
  run: (input, project, signal) => runTests(project, input, { mode: 'replay', signal }),
});

export function liveTest(modelFor: ModelFor): Tool {
  return defineTool({
    ...COMMON,
    description: DESCRIPTION,
    input: INPUT.extend({
      mode: z
        .enum(['replay', 'live', 'record'])
        .optional()
        .describe(
          'live asks a model, which costs time and money. record also replaces the recordings. Default: replay.',
        ),
    }),
    annotations: { ...EDITS, openWorldHint: true },
    run: ({ mode = 'replay', ...input }, project, signal) =>
      runTests(project, input, { mode, modelFor, signal }),
  });
}

async function runTests(
  { files }: Project,
  { file = '.', filter }: z.output<typeof INPUT>,
  options: RunOptions & { readonly signal: AbortSignal },
): Promise<string[]> {
  const { mode, signal } = options;
  const found = await findSuites(files, [file], { filter, mode });
  const reason = whyNothingToRun(found, [file], filter);
  if (reason) {
    throw new Error(reason);
  }
  // Each conversation listens, and Node takes more than ten listeners for a leak.
  setMaxListeners(0, signal);
  const ran = await runSuites(files, found.suites, {
    ...options,
    beforeRun: () => timers.setImmediate(),
  });
  const faults = [...found.faults, ...ran.faults].map((fault) => resultOfFault(files, fault));
  const results = [...ran.results, ...faults];
  const report: Report = { ...ran, results, mode, failOnStale: false, shortfalls: [] };
  const failures = ran.results.filter((result) => isFailure(result, report)).length;
  return [
    ...summaryLines(report, NO_PAINT),
    ...found.skipped.map(({ path, message }) => `${path}: ${message}`),
    ...found.emptyPaths.map((path) => `${path}: No scenarios were found.`),
    ...ran.notes,
    ...(failures > 1
      ? ['Only the first failure has its conversation. For another, give "filter".']
      : []),
    '',
    ...resultLines(newsIn(report), NO_PAINT),
    ...coverageLines(report, NO_PAINT),
  ];
}

/** Failures first, and only the first of them with its conversation. The summary counts the passes. */
function newsIn(report: Report): Report {
  const results = report.results
    .filter(({ status, notes }) => status !== 'passed' || notes.length > 0)
    .sort((one, other) => Number(isFailure(other, report)) - Number(isFailure(one, report)))
    .map((result, index) => (index === 0 ? result : { ...result, events: [] }));
  const guarantees = report.guarantees.filter(
    ({ status, message }) => status !== 'proved' || message,
  );
  return { ...report, results, guarantees };
}
