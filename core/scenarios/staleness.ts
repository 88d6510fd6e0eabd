import type { Agent } from '../model/agent';
import { quote } from '../syntax/wording';
import { describeStage } from '../testfiles/agent-names';
import { parseClock } from '../testfiles/clock';
import type { RecordedStep, Recording } from '../testfiles/recording';
import type { Scenario } from '../testfiles/test-file';
import { isSameWording } from '../testfiles/view-fingerprint';
import { spanOfTurn } from './play';
import { inTurn, type Failure } from './result';

const ADVICE = 'Record again to see what a model does now.';

/** The first way in which a replay told the models something else than the recorded run did. */
export function whyStale(
  scenario: Scenario,
  agent: Agent,
  recorded: Recording,
  replayed: Recording,
): Failure | undefined {
  const change = changeOfSetup(recorded, replayed);
  if (change) {
    return { span: spanOfTurn(scenario, 0), message: `${change} since the recording. ${ADVICE}` };
  }
  let turn = 0;
  for (const [index, step] of recorded.steps.entries()) {
    turn += 'user' in step ? 1 : 0;
    const change = changeOfStep(agent, step, replayed.steps[index]);
    if (change) {
      const message = inTurn(turn, `${change} since the recording. ${ADVICE}`);
      return { span: spanOfTurn(scenario, turn), message, turn };
    }
  }
  return undefined;
}

function changeOfSetup(recorded: Recording, replayed: Recording): string | undefined {
  if (!isSameWording(recorded.opening, replayed.opening)) {
    return "The agent's opening has changed";
  }
  if (recorded.user_prompt !== replayed.user_prompt) {
    return 'The "user_prompt" has changed';
  }
  const isSameTime = parseClock(recorded.clock) === parseClock(replayed.clock);
  return isSameTime ? undefined : 'The "clock" has changed';
}

function changeOfStep(
  agent: Agent,
  recorded: RecordedStep,
  replayed?: RecordedStep,
): string | undefined {
  if (!replayed) {
    return 'this turn was removed';
  }
  if ('user' in recorded || 'user' in replayed) {
    const isSame = 'user' in recorded && 'user' in replayed && recorded.user === replayed.user;
    return isSame ? undefined : "the caller's line has changed";
  }
  if (!isSameWording(recorded.wording, replayed.wording)) {
    const place =
      replayed.state === undefined ? '' : ` in ${quote(describeStage(agent, replayed.state))}`;
    return `the prompts or tools that the model is given${place} have changed`;
  }
  const fixedText = agent.dialect.kind === 'flow' ? ', a fixed text' : '';
  return recorded.context === replayed.context
    ? undefined
    : `a variable's value${fixedText} or a mock's output has changed`;
}
