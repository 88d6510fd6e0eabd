import { Utils } from 'vscode-uri';
import type { RunEvent } from '../../runtime/log/events';
import {
  countsAsCoverage,
  sumOfTokens,
  type Failure,
  type ScenarioResult,
  type Status,
  type Tokens,
} from '../../scenarios/result';
import type { Verdict } from '../../testfiles/recording';
import type { Scenario } from '../../testfiles/test-file';
import type { Paths } from '../files';
import type { Region } from '../region';
import type { Fault, Suite } from './suite';

/** One scenario, by the worst of its runs, or a file that could not be used. */
export interface TestResult {
  readonly file: string;
  readonly name: string;
  readonly status: Status;
  readonly message: string;
  readonly path: readonly string[];
  readonly route: readonly string[];
  readonly failures: readonly LocatedFailure[];
  /** Of all the runs, each once. */
  readonly notes: readonly LocatedFailure[];
  readonly events: readonly RunEvent[];
  readonly verdicts: readonly Verdict[];
  readonly runs: number;
  readonly passes: number;
  /** Of all the runs together, as are the tokens. */
  readonly durationMs: number;
  readonly tokens?: Tokens;
  readonly needsNoModel?: boolean;
  readonly suite?: Suite;
  /** Those of the runs that count as coverage. */
  readonly logs: readonly (readonly RunEvent[])[];
}

export interface LocatedFailure extends Omit<Failure, 'span'> {
  readonly region?: Region;
}

export interface TimedResult extends ScenarioResult {
  readonly durationMs: number;
}

const WORST_FIRST: readonly Status[] = ['failed', 'error', 'stale', 'passed'];

export function resultOfRuns(
  suite: Suite,
  scenario: Scenario,
  runs: readonly TimedResult[],
): TestResult {
  const rank = ({ status }: ScenarioResult): number => WORST_FIRST.indexOf(status);
  const { status, message, path, route, failures, events, verdicts } = runs.reduce((worst, run) =>
    rank(run) < rank(worst) ? run : worst,
  );
  const passes = runs.filter(countsAsCoverage);
  const notes = new Map(runs.flatMap((run) => run.notes).map((note) => [note.message, note]));
  const locate = ({ span, ...failure }: Failure): LocatedFailure => ({
    ...failure,
    region: suite.locate(span),
  });
  return {
    file: suite.path,
    name: scenario.name?.value ?? `Scenario ${suite.file.scenarios.indexOf(scenario) + 1}`,
    status,
    message,
    path,
    route,
    failures: failures.map(locate),
    notes: [...notes.values()].map(locate),
    events,
    verdicts,
    runs: runs.length,
    passes: passes.length,
    durationMs: runs.reduce((sum, run) => sum + run.durationMs, 0),
    tokens: sumOfTokens(runs.map(({ tokens }) => tokens)),
    needsNoModel: runs.every(({ needsNoModel }) => needsNoModel),
    suite,
    logs: passes.map(({ events }) => events),
  };
}

export function resultOfFault(paths: Paths, { path, message, region }: Fault): TestResult {
  return {
    file: path,
    name: Utils.basename(paths.uriOf(path)),
    status: 'error',
    message,
    path: [],
    route: [],
    failures: [{ message, region }],
    notes: [],
    events: [],
    verdicts: [],
    runs: 0,
    passes: 0,
    durationMs: 0,
    logs: [],
  };
}
