import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Agent } from '../../core/model/agent';
import type { ModelPort } from '../../core/runtime/replies/model-port';
import { countsAsCoverage, type ScenarioResult, type Status } from '../../core/scenarios/result';
import { runScenario, type Mode } from '../../core/scenarios/run-scenario';
import { counted, quote } from '../../core/syntax/wording';
import { recordingNameFor } from '../../core/testfiles/file-names';
import type { Recording } from '../../core/testfiles/recording';
import type { Scenario } from '../../core/testfiles/test-file';
import { RECORDING_LOCK, withRecordings } from '../../core/testfiles/write-recordings';
import { describeFileError, replaceFile } from '../files';
import { Progress } from './progress';
import type { TestResult } from './report';
import { readRecordingText, type Fault, type Suite } from './suites';

export interface RunOptions {
  readonly mode: Mode;
  readonly modelFor: ((agent: Agent) => ModelPort) | undefined;
  readonly repeat: number;
  readonly concurrency: number;
  readonly signal: AbortSignal;
}

export interface SuitesRun {
  readonly results: readonly TestResult[];
  /** The recordings that could not be written. */
  readonly faults: readonly Fault[];
  /** What became of the others. */
  readonly notes: readonly string[];
}

interface TimedResult extends ScenarioResult {
  readonly durationMs: number;
}

interface SuiteRun {
  readonly results: readonly TestResult[];
  readonly fault?: Fault;
  readonly note?: string;
}

const WORST_FIRST: readonly Status[] = ['failed', 'error', 'stale', 'passed'];

/** Results come in the files' order. A file's recordings are written as soon as it is done. */
export async function runSuites(suites: readonly Suite[], options: RunOptions): Promise<SuitesRun> {
  const { mode, modelFor, repeat, concurrency, signal } = options;
  const progress = new Progress(suites.flatMap(({ scenarios }) => scenarios).length * repeat);
  const whenFree = pLimit(concurrency);
  const runOnce = async (
    { agent, recordings }: Suite,
    scenario: Scenario,
  ): Promise<TimedResult> => {
    // A replay waits for nothing, and would keep Ctrl+C from being heard.
    await setImmediate();
    const start = performance.now();
    const recording = recordings.get(scenario.name?.value);
    const model = modelFor?.(agent);
    const onWait = (reason: string): void =>
      progress.note(`${quote(scenario.name?.value ?? '')}: ${reason}`);
    const result = await runScenario(scenario, { agent, mode, model, recording, signal, onWait });
    progress.advance(countsAsCoverage(result));
    return { ...result, durationMs: performance.now() - start };
  };
  const runSuite = async (suite: Suite): Promise<SuiteRun> => {
    const ran = await Promise.all(
      suite.scenarios.map(async (scenario) => {
        const pending = Array.from({ length: repeat }, () =>
          whenFree(() => runOnce(suite, scenario)),
        );
        const runs = await Promise.all(pending);
        return { result: summarize(suite, scenario, runs), recording: bestRecording(runs) };
      }),
    );
    const results = ran.map(({ result }) => result);
    const recordings = ran.flatMap(({ recording }) => recording ?? []);
    const shouldSave = mode === 'record' && results.length > 0;
    return { results, ...(shouldSave && (await save(suite, results, recordings))) };
  };
  const ran = await Promise.all(suites.map(runSuite));
  progress.clear();
  return {
    results: ran.flatMap(({ results }) => results),
    faults: ran.flatMap(({ fault }) => fault ?? []),
    notes: ran.flatMap(({ note }) => note ?? []),
  };
}

function summarize(suite: Suite, scenario: Scenario, runs: readonly TimedResult[]): TestResult {
  const rank = ({ status }: ScenarioResult): number => WORST_FIRST.indexOf(status);
  const { status, message, path, failures, verdicts } = runs.reduce((worst, run) =>
    rank(run) < rank(worst) ? run : worst,
  );
  const passes = runs.filter(countsAsCoverage);
  return {
    file: suite.path,
    name: scenario.name?.value ?? `Scenario ${suite.file.scenarios.indexOf(scenario) + 1}`,
    status,
    message,
    path,
    failures: failures.map(({ span, ...failure }) => ({ ...failure, region: suite.locate(span) })),
    verdicts,
    runs: runs.length,
    passes: passes.length,
    durationMs: runs.reduce((sum, run) => sum + run.durationMs, 0),
    suite,
    logs: passes.map(({ events }) => events),
  };
}

function bestRecording(runs: readonly ScenarioResult[]): Recording | undefined {
  return (runs.find(countsAsCoverage) ?? runs.find(({ recording }) => recording))?.recording;
}

async function save(
  { path: testPath, file }: Suite,
  results: readonly TestResult[],
  recordings: readonly Recording[],
): Promise<Pick<SuiteRun, 'fault' | 'note'>> {
  const path = recordingNameFor(testPath);
  const names = file.scenarios.flatMap(({ name }) => name?.value ?? []);
  // A recording without a scenario may be that of one which was renamed, and has just failed.
  const prune = results.filter(({ passes }) => passes > 0).length === file.scenarios.length;
  const tally = `${recordings.length} of ${counted(results.length, 'scenario')}`;
  const rest = recordings.length < results.length ? ' The rest keep what they had.' : '';
  const note = `${path}: Recorded ${tally}.${rest}`;
  if (recordings.length === 0) {
    return { note };
  }
  const refused = (reason: string): Pick<SuiteRun, 'fault'> => ({
    fault: { path, message: `The recordings were not written. ${reason}` },
  });
  try {
    // Loaded late, since its signal handlers would keep Ctrl+C from ending a busy command.
    const { lock } = await import('proper-lockfile');
    const release = await lock(path, RECORDING_LOCK);
    try {
      // Another run may have written the file since it was read.
      const old = readRecordingText(path);
      const text = withRecordings(old, recordings, { names, prune });
      if (typeof text !== 'string') {
        return refused(text.reason);
      }
      if (text !== old) {
        replaceFile(path, text);
      }
      return { note };
    } finally {
      await release();
    }
  } catch (error) {
    return refused(describeFileError(error, 'write'));
  }
}
