import type { Agent } from '../model/agent';
import type { RunEvent } from '../runtime/log/events';
import type { Scenario } from '../testfiles/test-file';
import { recordingOf } from './recording-of';
import type { ScenarioResult } from './result';
import { playRecording, resultOf } from './run-scenario';

/**
 * Records a scenario that was written from a chat, with the chat's replies in place of a model.
 * They are played through the scenario, so that the recording is known to replay.
 */
export async function recordChat(
  scenario: Scenario,
  agent: Agent,
  events: readonly RunEvent[],
): Promise<ScenarioResult> {
  const performance = await playRecording(scenario, recordingOf(scenario, agent, events), {
    agent,
  });
  const result = resultOf(performance);
  return performance.halt
    ? result
    : { ...result, recording: recordingOf(scenario, agent, performance.events) };
}
