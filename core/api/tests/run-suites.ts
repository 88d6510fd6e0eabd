import pLimit from 'p-limit';
import type { Agent } from '../../model/agent';
import type { Guarantee } from '../../model/guarantee';
import type { ModelPort } from '../../runtime/replies/model-port';
import { countsAsCoverage, type ScenarioResult } from '../../scenarios/result';
import { runScenario, runWithoutModel, type Mode } from '../../scenarios/run-scenario';
import { counted } from '../../syntax/wording';
import { recordingNameFor } from '../../testfiles/file-names';
import type { Recording } from '../../testfiles/recording';
import { scenarioNames, type Scenario } from '../../testfiles/test-file';
import { Configs } from '../configs';
import { reasonOf, type Files } from '../files';
import { guaranteesAmong, GuaranteeFinder } from '../guarantee-finder';
import { coverageByAgent, type AgentCoverage } from './coverage';
import { judgeGuarantees, type GuaranteeResult } from './guarantees';
import { storeRecordings } from './recordings';
import { resultOfRuns, type TestResult, type TimedResult } from './results';
import type { Fault, Suite } from './suite';

/** Few enough for an endpoint's rate limit. */
export const DEFAULT_CONCURRENCY = 4;

export interface RunOptions {
  readonly mode: Mode;
  readonly modelFor?: (agent: Agent) => ModelPort | undefined;
  /** Whether what the chat would flag fails a scenario. */
  readonly isStrict?: boolean;
  readonly repeat?: number;
  readonly concurrency?: number;
  readonly signal?: AbortSignal;
  /** Stores each recording as soon as it is made, in place of all when their file is done. */
  readonly storesAtOnce?: boolean;
  /** Awaited before each run. A replay waits for nothing else, so a host hears a stop only here. */
  readonly beforeRun?: (scenario: Scenario) => Promise<void>;
  /** Gets a sentence whenever a model's reply is held up. */
  readonly onWait?: (scenario: Scenario, reason: string) => void;
  readonly afterRun?: (run: FinishedRun) => void;
}

export interface FinishedRun {
  readonly suite: Suite;
  readonly scenario: Scenario;
  readonly result: TimedResult;
  /** Why its recording could not be stored at once. */
  readonly whyNotStored: string | undefined;
}

export interface SuitesRun {
  readonly results: readonly TestResult[];
  readonly guarantees: readonly GuaranteeResult[];
  readonly coverage: readonly AgentCoverage[];
  /** The recordings that could not be written. */
  readonly faults: readonly Fault[];
  /** What became of the others. */
  readonly notes: readonly string[];
}

interface SuiteRun {
  readonly results: readonly TestResult[];
  readonly fault?: Fault;
  readonly note?: string;
}

/** Results come in the files' order. A file's recordings are written as soon as it is done. */
export async function runSuites(
  files: Files,
  suites: readonly Suite[],
  options: RunOptions,
): Promise<SuitesRun> {
  const { mode, repeat = 1, concurrency = DEFAULT_CONCURRENCY } = options;
  const whenFree = pLimit(concurrency);
  const finder = new GuaranteeFinder(
    files,
    suites.map(({ path }) => path),
  );
  const watched = await Promise.all(
    suites.map(async (suite) =>
      guaranteesAmong([suite, ...(await finder.testsOf(suite.agentPath))]),
    ),
  );
  const runSuite = async (suite: Suite, index: number): Promise<SuiteRun> => {
    const ran = await Promise.all(
      suite.scenarios.map(async (scenario) => {
        const pending = Array.from({ length: repeat }, () =>
          whenFree(() => runOnce(files, suite, scenario, watched[index] ?? [], options)),
        );
        const runs = await Promise.all(pending);
        return { result: resultOfRuns(suite, scenario, runs), recording: bestRecording(runs) };
      }),
    );
    const results = ran.map(({ result }) => result);
    const recordings = ran.flatMap(({ recording }) => recording ?? []);
    const shouldSave = mode === 'record' && results.length > 0;
    return { results, ...(shouldSave && (await save(files, suite, results, recordings, options))) };
  };
  const ran = await Promise.all(suites.map(runSuite));
  const results = ran.flatMap((each) => each.results);
  return {
    results,
    guarantees: await judgeAll(files, suites, results),
    coverage: coverageByAgent(files, suites.filter(hasCoverage), results),
    faults: ran.flatMap(({ fault }) => fault ?? []),
    notes: ran.flatMap(({ note }) => note ?? []),
  };
}

/** False if a live run would ask nothing: the agents are flows, and decide these calls themselves. */
export async function needsModel(suites: readonly Suite[]): Promise<boolean> {
  for (const { agent, agentMocks, scenarios } of suites) {
    for (const scenario of scenarios) {
      if (!(await runWithoutModel(scenario, { agent, agentMocks }))) {
        return true;
      }
    }
  }
  return false;
}

/** Guarantees alone take no route, so they leave no gap either. */
function hasCoverage({ scenarios, guarantees }: Suite): boolean {
  return scenarios.length > 0 || guarantees.length === 0;
}

async function judgeAll(
  files: Files,
  suites: readonly Suite[],
  results: readonly TestResult[],
): Promise<GuaranteeResult[]> {
  const configs = new Configs(files);
  const agentOf = (suite: Suite | undefined) => suite && files.uriOf(suite.agentPath).toString();
  const judged: GuaranteeResult[] = [];
  for (const suite of suites.filter(({ guarantees }) => guarantees.length > 0)) {
    const { config } = await configs.of(suite.agentPath);
    const ofAgent = results.filter((result) => agentOf(result.suite) === agentOf(suite));
    judged.push(...judgeGuarantees(suite, ofAgent, config.inputs));
  }
  return judged;
}

async function runOnce(
  files: Files,
  suite: Suite,
  scenario: Scenario,
  guarantees: readonly Guarantee[],
  { mode, isStrict, modelFor, signal, storesAtOnce, beforeRun, onWait, afterRun }: RunOptions,
): Promise<TimedResult> {
  await beforeRun?.(scenario);
  const start = performance.now();
  const played = await runScenario(scenario, {
    agent: suite.agent,
    agentMocks: suite.agentMocks,
    guarantees,
    isStrict,
    mode,
    model: mode === 'replay' ? undefined : modelFor?.(suite.agent),
    recording: suite.recordings.get(scenario.name?.value),
    signal,
    onWait: (reason) => onWait?.(scenario, reason),
  });
  const result = { ...played, durationMs: performance.now() - start };
  const whyNotStored =
    storesAtOnce && result.recording ? await store(files, suite, [result.recording]) : undefined;
  afterRun?.({ suite, scenario, result, whyNotStored });
  return result;
}

function bestRecording(runs: readonly ScenarioResult[]): Recording | undefined {
  return (runs.find(countsAsCoverage) ?? runs.find(({ recording }) => recording))?.recording;
}

async function save(
  files: Files,
  suite: Suite,
  results: readonly TestResult[],
  recordings: readonly Recording[],
  { storesAtOnce }: RunOptions,
): Promise<Pick<SuiteRun, 'fault' | 'note'>> {
  const path = recordingNameFor(suite.path);
  const unstored = storesAtOnce ? [] : recordings;
  const dropped = recordings.length > 0 ? leftOver(suite, results) : [];
  const hasNews = unstored.length + dropped.length > 0;
  const reason = hasNews ? await store(files, suite, unstored, dropped) : undefined;
  if (reason !== undefined) {
    return { fault: { path, message: `The recordings were not written. ${reason}` } };
  }
  const decided = results.filter(({ needsNoModel }) => needsNoModel).length;
  const agentText = await files.read(suite.agentPath).catch(() => undefined);
  const sentences = [
    `Recorded ${recordings.length} of ${counted(results.length, 'scenario')}.`,
    decided > 0 && `The flow decides ${decided} without a model, which takes no recording.`,
    recordings.length + decided < results.length && 'The rest keep what they had.',
    agentText !== suite.agentText && 'The agent has changed since the run began, so record again.',
  ];
  return { note: `${path}: ${sentences.filter(Boolean).join(' ')}` };
}

/** The recordings whose scenarios were gone when the run began. A later one is another run's work. */
function leftOver({ file, recordings }: Suite, results: readonly TestResult[]): string[] {
  // One may be that of a scenario which was renamed, and has just failed.
  if (results.filter(({ passes }) => passes > 0).length < file.scenarios.length) {
    return [];
  }
  const names = new Set(scenarioNames(file.scenarios));
  return [...recordings.values()].map(({ name }) => name).filter((name) => !names.has(name));
}

/** Gives the reason if it fails. */
function store(
  files: Files,
  { path, file }: Suite,
  recordings: readonly Recording[],
  dropped: readonly string[] = [],
): Promise<string | undefined> {
  const names = scenarioNames(file.scenarios);
  return storeRecordings(files, path, recordings, { names, dropped }).then(
    () => undefined,
    reasonOf,
  );
}
