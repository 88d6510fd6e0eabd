import type { Correspondence } from '../../edits/convert/nodes';
import type { Agent } from '../../model/agent';
import { runOf } from '../../runtime/log/step';
import type { Recording } from '../../testfiles/recording';
import type { Scenario } from '../../testfiles/test-file';
import { recordingOf } from '../recording-of';
import { inTurn } from '../result';
import { playRecording, runScenario } from '../run-scenario';
import { startsAtOpening } from './carry-test-file';
import { translate } from './translate';
import { firstParting } from './turn-outcomes';

export type Walk =
  | { readonly outcome: 'same'; readonly recording: Recording }
  | { readonly outcome: 'parts'; readonly turn: number; readonly reason: string }
  | { readonly outcome: 'not-walked'; readonly reason: string };

export interface Side {
  readonly agent: Agent;
  readonly scenario: Scenario;
}

/** Plays a conversation that was recorded with states to their flow, with no model. */
export async function walkThroughFlow(
  source: Side,
  flow: Side,
  correspondence: Correspondence,
  recording: Recording | undefined,
): Promise<Walk> {
  if (!recording) {
    return { outcome: 'not-walked', reason: 'It has no recording.' };
  }
  // New fingerprints on a stale recording would pass it off as up to date.
  const old = await runScenario(source.scenario, { ...source, mode: 'replay', recording });
  if (old.status !== 'passed') {
    return { outcome: 'not-walked', reason: `It does not pass on the old agent. ${old.message}` };
  }
  const [started] = old.events;
  const steps = translate(recording.steps, {
    source: source.agent,
    flow: flow.agent,
    correspondence,
    startsAtOpening: startsAtOpening(source.scenario, correspondence),
    start: started?.type === 'started' ? started : {},
  });
  const translated = { ...recording, steps: steps.map(({ step }) => step) };
  const { events, failures, halt, verdicts } = await playRecording(flow.scenario, translated, flow);

  const [failure] = failures;
  const played = events.filter(({ type }) => type === 'model-replied' || type === 'caller-said');
  const run = runOf(events);
  const doubt = halt && steps[played.length]?.doubt;
  const difference = firstParting(runOf(old.events), run, correspondence);
  const isExplained = doubt && (!difference || difference.turn === run.turn);
  const parting = isExplained ? { turn: run.turn, reason: doubt } : difference;
  if (parting && parting.turn <= (failure?.turn ?? Infinity)) {
    return { outcome: 'parts', turn: parting.turn, reason: inTurn(parting.turn, parting.reason) };
  }
  if (failure) {
    return { outcome: 'parts', turn: failure.turn ?? 0, reason: failure.message };
  }
  const { name, ...fresh } = recordingOf(flow.scenario, flow.agent, events, verdicts);
  return { outcome: 'same', recording: { name, converted: true, ...fresh } };
}
