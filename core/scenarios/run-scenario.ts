import { unknownNames } from '../features/tests/unknown-names';
import type { Agent } from '../model/agent';
import type { ModelPort } from '../runtime/replies/model-port';
import { startEvent, type StartOptions } from '../runtime/start';
import { toVariables, type Clock } from '../runtime/variables/variables';
import { writeJson } from '../syntax/exact-json';
import { parseClock } from '../testfiles/clock';
import type { Recording } from '../testfiles/recording';
import type { Scenario } from '../testfiles/test-file';
import { AbsentCast, liveCast, type Cast } from './cast';
import { play, spanOfTurn, type Performance, type Setting } from './play';
import { recordingOf } from './recording-of';
import { Replay } from './replay';
import { sumOfTokens, type Failure, type ScenarioResult, type Status, type Tokens } from './result';
import { whyStale } from './staleness';

export type Mode = 'live' | 'record' | 'replay';

export interface ScenarioOptions extends Pick<Setting, 'agentMocks' | 'isStrict' | 'guarantees'> {
  readonly agent: Agent;
  readonly mode: Mode;
  /** Plays the agent, a simulated caller and the judge. A replay never asks it. */
  readonly model?: ModelPort;
  /** The one that the scenario has now: to replay, or to weigh a new one against. */
  readonly recording?: Recording;
  readonly signal?: AbortSignal;
  readonly clock?: Clock;
  /** Gets a sentence whenever a model's reply is held up. */
  readonly onWait?: (reason: string) => void;
}

type PlayOptions = Pick<
  ScenarioOptions,
  'agent' | 'signal' | 'agentMocks' | 'isStrict' | 'guarantees'
>;

/** Whatever goes wrong is a result. */
export async function runScenario(
  scenario: Scenario,
  options: ScenarioOptions,
): Promise<ScenarioResult> {
  const faults = faultsOf(scenario, options.agent);
  if (faults.length > 0) {
    return resultOf(notPlayed(faults));
  }
  const runWithModel = options.mode === 'replay' ? replay : runLive;
  return (await runWithoutModel(scenario, options)) ?? runWithModel(scenario, options);
}

/** The result of a scenario in which a flow decides everything. Nothing once a model has a part. */
export async function runWithoutModel(
  scenario: Scenario,
  options: Omit<ScenarioOptions, 'mode'> & { readonly mode?: Mode },
): Promise<ScenarioResult | undefined> {
  const { agent, mode, recording, clock = Date.now } = options;
  if (agent.dialect.kind !== 'flow' || scenario.userPrompt || scenario.metrics.length > 0) {
    return undefined;
  }
  const cast = new AbsentCast();
  const recorded = mode === 'replay' ? recording : undefined;
  const start = { at: recorded ? parseClock(recorded.clock) : clock(), callId: recorded?.call_id };
  const performance = await perform(scenario, cast, start, options);
  return cast.wasAsked ? undefined : { ...resultOf(performance), needsNoModel: true };
}

/** Plays a recording without asking whether it is up to date. */
export function playRecording(
  scenario: Scenario,
  recording: Recording,
  options: PlayOptions,
): Promise<Performance> {
  const start = { at: parseClock(recording.clock), callId: recording.call_id };
  return perform(scenario, new Replay(recording, options.agent), start, options);
}

export function resultOf({ halt, ...performance }: Performance): ScenarioResult {
  const { failures, events } = performance;
  // An expectation that failed before something broke has still failed.
  const hasFailed = halt !== 'error' || (events.length > 0 && failures.length > 1);
  const status: Status = hasFailed ? 'failed' : 'error';
  const [first] = failures;
  return { ...performance, status: first ? status : 'passed', message: first?.message ?? '' };
}

function faultsOf(scenario: Scenario, agent: Agent): Failure[] {
  return [
    ...scenario.problems.map(({ span, message }) => ({ span, message })),
    ...unknownNames({ shared: scenario.shared, scenarios: [scenario], guarantees: [] }, agent)
      .filter(({ isFatal }) => isFatal)
      .map(({ string, report }) => ({ span: string.span, message: report.message })),
  ];
}

async function replay(scenario: Scenario, options: ScenarioOptions): Promise<ScenarioResult> {
  const { agent, recording } = options;
  if (!recording) {
    return refuse(scenario, 'This scenario has no recording. Record it first.');
  }
  const result = resultOf(await playRecording(scenario, recording, options));
  const staleness =
    result.status === 'passed' &&
    whyStale(scenario, agent, recording, recordingOf(scenario, agent, result.events));
  return staleness
    ? { ...result, status: 'stale', message: staleness.message, failures: [staleness] }
    : result;
}

async function runLive(scenario: Scenario, options: ScenarioOptions): Promise<ScenarioResult> {
  const { agent, mode, model, recording: old, clock = Date.now } = options;
  if (!model) {
    return refuse(scenario, 'There is no model to ask. Choose one, or replay a recording.');
  }
  const signal = options.signal ?? new AbortController().signal;
  const onWait = (reason: string | undefined): void => {
    if (reason) {
      options.onWait?.(reason);
    }
  };
  let tokens: Tokens | undefined;
  const watched: ModelPort = {
    async reply(request, given) {
      const reply = await model.reply(request, { ...given, onWait });
      tokens = sumOfTokens([tokens, reply.usage]);
      return reply;
    },
  };
  const cast = liveCast(watched, scenario.userPrompt?.value ?? '', signal);
  const start = { at: clock(), callId: mode === 'record' ? old?.call_id : undefined };
  const performance = await perform(scenario, cast, start, options);
  const result = { ...resultOf(performance), tokens };
  // A first recording of a failure lets its author mend the expectations without asking again.
  const isWorthKeeping = result.status === 'passed' || (!performance.halt && !old);
  if (mode === 'live' || !isWorthKeeping) {
    return result;
  }
  const fresh = recordingOf(scenario, agent, result.events, result.verdicts);
  // The time of day alone is no reason for a diff.
  const isSame = old && writeJson({ ...fresh, clock: old.clock }) === writeJson(old);
  return { ...result, recording: isSame && scenario.clock === undefined ? old : fresh };
}

function perform(
  scenario: Scenario,
  cast: Cast,
  { at, callId }: Pick<StartOptions, 'at' | 'callId'>,
  { agent, signal = new AbortController().signal, agentMocks, isStrict, guarantees }: PlayOptions,
): Promise<Performance> {
  const { startingState, shared, clock = at } = scenario;
  const variables = [...shared.variables, ...scenario.variables];
  const values = Object.fromEntries(variables.map(({ name, value }) => [name.value, value]));
  const inputs = toVariables(values);
  const started = startEvent(agent, { state: startingState?.value, inputs, at: clock, callId });
  if ('reason' in started) {
    const span = startingState?.span ?? spanOfTurn(scenario, 0);
    return Promise.resolve(notPlayed([{ span, message: started.reason }]));
  }
  return play({ scenario, agent, cast, signal, agentMocks, isStrict, guarantees }, started);
}

function refuse(scenario: Scenario, message: string): ScenarioResult {
  return resultOf(notPlayed([{ span: spanOfTurn(scenario, 0), message }]));
}

function notPlayed(failures: readonly Failure[]): Performance {
  return { events: [], path: [], route: [], notes: [], verdicts: [], failures, halt: 'error' };
}
