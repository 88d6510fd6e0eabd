import { fingerprint } from '../compose/function-name';
import { offersIn } from '../compose/model-view';
import type { Agent } from '../model/agent';
import { stageById } from '../model/stages';
import type { ModelReplied, RunEvent } from '../runtime/log/events';
import type { Run } from '../runtime/log/run';
import { runOf, step } from '../runtime/log/step';
import { variableLookup } from '../runtime/variables/variables';
import type { RecordedReply, RecordedStep, Recording, Verdict } from '../testfiles/recording';
import type { Scenario } from '../testfiles/test-file';
import { valuesIn, wordingIn, wordingOfOpening } from '../testfiles/view-fingerprint';
import { recordCall } from './recorded-call';

/** What is worth keeping of a log: nothing that varies by chance, no prompt and no tool result. */
export function recordingOf(
  { name, userPrompt }: Scenario,
  agent: Agent,
  events: readonly RunEvent[],
  verdicts: readonly Verdict[] = [],
): Recording {
  const steps: RecordedStep[] = [];
  const results: string[] = [];
  let model: string | undefined;
  let run = runOf([]);
  for (const event of events) {
    if (event.type === 'caller-said') {
      steps.push({ user: event.text });
    } else if (event.type === 'tool-returned' && event.result.source === 'mock') {
      results.push(event.result.text);
    } else if (event.type === 'agent-said') {
      results.push(event.text);
    } else if (event.type === 'model-replied') {
      model ??= event.exchange?.model;
      steps.push(recordReply(event, agent, run, results.splice(0)));
    }
    run = step(run, event);
  }
  return {
    name: name?.value ?? '',
    ...(model !== undefined && { model }),
    clock: new Date(run.startedAt).toISOString(),
    call_id: run.callId,
    opening: wordingOfOpening(agent),
    ...(userPrompt && { user_prompt: fingerprint(userPrompt.value) }),
    steps,
    ...(verdicts.length > 0 && { verdicts }),
  };
}

function recordReply(
  { text, calls }: ModelReplied,
  agent: Agent,
  { state, variables }: Run,
  results: readonly string[],
): RecordedReply {
  // Blind to the time, the call's id and the names of states, which are compared by themselves.
  const lookup = variableLookup(agent, { variables, callId: '', startedAt: 0 }, 0);
  const offers = offersIn(agent, stageById(agent, state));
  const recorded = calls.map((call) => recordCall(call, offers));
  return {
    ...(state !== undefined && { state }),
    agent: text,
    ...(recorded.length > 0 && { calls: recorded }),
    wording: wordingIn(agent, state),
    context: fingerprint(JSON.stringify([valuesIn(agent, state, lookup), results])),
  };
}
