import { compose } from '../compose/model-view';
import type { Agent } from '../model/agent';
import { stageNamed } from '../model/stages';
import type { ModelReply } from '../runtime/replies/model-port';
import type { Run } from '../runtime/log/run';
import type { JsonString } from '../syntax/json-string';
import { counted, quote } from '../syntax/wording';
import type { RecordedCall, Recording, Verdict } from '../testfiles/recording';
import type { Cast } from './cast';
import { nameOfCall, replayCall } from './recorded-call';
import { Halt } from './result';

/** Plays a recording to today's agent, and halts where the two no longer fit. */
export class Replay implements Cast {
  #position = 0;

  constructor(
    private readonly recording: Recording,
    private readonly agent: Agent,
  ) {}

  reply(run: Run): Promise<ModelReply> {
    const step = this.#next;
    if (!step || 'user' in step) {
      const message = 'the agent now needs a reply that the recording does not have. Record again.';
      throw new Halt('failed', message);
    }
    if (step.state !== run.state) {
      const [expected, actual] = [placeOf(step.state), placeOf(run.state)];
      const message = `the recorded reply was made in ${expected}, but the call is in ${actual}.`;
      throw new Halt('failed', message, { expected, actual });
    }
    const calls = step.calls ?? [];
    calls.filter((call) => !call.refused).forEach((call) => this.#checkOffered(call, run));
    this.#position++;
    const stage = stageNamed(this.agent, run.state);
    return Promise.resolve({
      text: step.agent,
      calls: calls.map((call) => replayCall(call, stage)),
      model: this.recording.model,
    });
  }

  callerLine(): Promise<string | undefined> {
    const step = this.#next;
    return Promise.resolve(step && 'user' in step ? step.user : undefined);
  }

  judge(_run: Run, { value, span }: JsonString): Promise<Verdict> {
    const verdict = this.recording.verdicts?.find(({ metric }) => metric === value);
    if (!verdict) {
      const message = `The recording has no verdict on ${quote(value)}. Record again.`;
      throw new Halt('error', message, { span });
    }
    return Promise.resolve(verdict);
  }

  afterTurn(run: Run): void {
    const step = this.#next;
    if (step && (run.ended || !('user' in step))) {
      const now = run.ended ? 'the call now ends' : 'the agent now waits for the caller';
      throw new Halt('failed', `${now} where the recording goes on.`);
    }
  }

  beforeTurn({ turn }: Run): void {
    if (!this.#next) {
      const message = `the recording has only ${counted(turn, 'turn')}. Record again.`;
      throw new Halt('error', message, { turn: turn + 1 });
    }
    this.#position++;
  }

  get #next() {
    return this.recording.steps[this.#position];
  }

  #checkOffered(call: RecordedCall, { state }: Run): void {
    const { tools } = compose(this.agent, stageNamed(this.agent, state));
    const offered = tools.find((tool) => tool.name === nameOfCall(call));
    const isMove = 'move' in call;
    if (isMove && !stageNamed(this.agent, call.move)) {
      const message = `the recording moves to ${quote(call.move)}, but the agent has no such state.`;
      throw new Halt('failed', message);
    }
    if (offered) {
      return;
    }
    const others = tools.flatMap(({ name, action }) => {
      if (action.kind === 'move') {
        return isMove ? action.destination : [];
      }
      return isMove ? [] : name;
    });
    const message = isMove
      ? `the recording moves to ${quote(call.move)}, but ${placeOf(state)} no longer has that edge.`
      : `the recording calls ${quote(call.tool)}, but ${placeOf(state)} no longer offers that tool.`;
    const expected = isMove ? `an edge to ${call.move}` : `the tool ${call.tool}`;
    const actual = `${isMove ? 'edges to' : 'the tools'} ${others.join(', ')}`;
    throw new Halt('failed', message, { expected, actual: others.length > 0 ? actual : 'none' });
  }
}

function placeOf(state: string | undefined): string {
  return state === undefined ? 'the general prompt' : quote(state);
}
