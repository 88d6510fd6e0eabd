import type { Offer } from '../compose/offers';
import type { Agent } from '../model/agent';
import { stageNamed } from '../model/stages';
import type { ModelReply } from '../runtime/replies/model-port';
import { prepareReply } from '../runtime/replies/prepare-reply';
import type { Run } from '../runtime/log/run';
import type { JsonString } from '../syntax/json-string';
import { counted, quote } from '../syntax/wording';
import { describeStage } from '../testfiles/agent-names';
import type { RecordedCall, Recording, Verdict } from '../testfiles/recording';
import type { Cast } from './cast';
import { offerFor, replayCall } from './recorded-call';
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
      const [expected, actual] = [this.#placeOf(step.state), this.#placeOf(run.state)];
      const message = `the recorded reply was made in ${expected}, but the call is in ${actual}.`;
      throw new Halt('failed', message, { expected, actual });
    }
    const calls = step.calls ?? [];
    const offers = prepareReply(this.agent, run, run.startedAt).view.tools;
    calls.filter((call) => !call.refused).forEach((call) => this.#checkOffered(call, offers, run));
    this.#position++;
    return Promise.resolve({
      text: step.agent,
      calls: calls.map((call) => replayCall(call, offers)),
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

  #checkOffered(call: RecordedCall, offers: readonly Offer[], { state }: Run): void {
    const { agent } = this;
    const isMove = 'move' in call;
    if (isMove && !stageNamed(agent, call.move)) {
      const message = `the recording moves to ${quote(call.move)}, but the agent has no such ${agent.dialect.stageNoun}.`;
      throw new Halt('failed', message);
    }
    if (offerFor(call, offers)) {
      return;
    }
    const others = offers.flatMap(({ name, action }) => {
      if (action.kind === 'move') {
        return isMove && action.destination ? describeStage(agent, action.destination) : [];
      }
      return isMove ? [] : name;
    });
    const target = isMove ? describeStage(agent, call.move) : call.tool;
    const place = this.#placeOf(state);
    // An edge of a flow may still be there, and yet be decided by the file or beaten by another.
    const lack = agent.dialect.kind === 'flow' ? 'offers the model that move' : 'has that edge';
    const message = isMove
      ? `the recording moves to ${quote(target)}, but ${place} no longer ${lack}.`
      : `the recording calls ${quote(target)}, but ${place} no longer offers that tool.`;
    const expected = isMove ? `an edge to ${target}` : `the tool ${target}`;
    const actual = `${isMove ? 'edges to' : 'the tools'} ${others.join(', ')}`;
    throw new Halt('failed', message, { expected, actual: others.length > 0 ? actual : 'none' });
  }

  #placeOf(state: string | undefined): string {
    return state === undefined ? 'the general prompt' : quote(describeStage(this.agent, state));
  }
}
