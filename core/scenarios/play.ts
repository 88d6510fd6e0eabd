import type { Agent } from '../model/agent';
import { keyOfGuarantee, type Guarantee } from '../model/guarantee';
import { Conversation } from '../runtime/conversation';
import { drive } from '../runtime/drive';
import { reasonsFor } from '../runtime/log/describe-why';
import { describeNotice } from '../runtime/log/notices';
import type { RunEvent, Started } from '../runtime/log/events';
import { messageOf } from '../runtime/interruption';
import { mockPort } from '../runtime/tools/mocks';
import type { Notice, Run } from '../runtime/log/run';
import type { ToolInvocation, ToolResult } from '../runtime/tools/tool-port';
import type { JsonRecord } from '../syntax/json-node';
import type { Span } from '../syntax/span';
import { counted, quote } from '../syntax/wording';
import { describeStage } from '../testfiles/agent-names';
import type { Verdict } from '../testfiles/recording';
import type { Expectations, Scenario } from '../testfiles/test-file';
import type { Cast } from './cast';
import { mismatches } from './expectations';
import { describeCall } from './expected-calls';
import { mocksOf, usableMocks, whyUnanswered, type AgentMocks } from './mocks';
import { Halt, inTurn, type Failure } from './result';
import { violationsIn } from './watch';

/** How one playing of a scenario went. */
export interface Performance {
  readonly events: readonly RunEvent[];
  readonly path: readonly string[];
  readonly route: readonly string[];
  readonly failures: readonly Failure[];
  readonly notes: readonly Failure[];
  readonly verdicts: readonly Verdict[];
  /** Set if it was cut short. The last failure then says why. */
  readonly halt?: Halt['status'];
}

export interface Setting {
  readonly scenario: Scenario;
  readonly agent: Agent;
  readonly cast: Cast;
  readonly signal: AbortSignal;
  readonly agentMocks?: AgentMocks;
  /** Whether what the chat would flag is a failure. */
  readonly isStrict?: boolean;
  readonly guarantees?: readonly Guarantee[];
}

const DEFAULT_MAX_TURNS = 20;

/** The chat's warnings about what reached the caller or a tool. */
const FLAGS = new Set<Notice['about']>(['missing-arguments', 'leak', 'placeholder-sent']);

const ENDINGS = { 'hang-up': 'hung up', 'hand-over': 'handed the call over' };

/** A failed expectation does not stop the call: a recording has to be whole to be of use. */
export function play(setting: Setting, started: Started): Promise<Performance> {
  return new Player(setting, started).play();
}

/** A turn's line, or the scenario's name where no line is written. */
export function spanOfTurn({ turns, name, node }: Scenario, turn: number): Span {
  return (turns[turn - 1]?.user ?? name ?? node).span;
}

class Player {
  readonly #conversation: Conversation;
  readonly #failures: Failure[] = [];
  readonly #notes: Failure[] = [];
  readonly #verdicts: Verdict[] = [];
  readonly #sentArguments = new Map<string, JsonRecord>();
  #isTalking = true;

  constructor(
    private readonly setting: Setting,
    started: Started,
  ) {
    this.#conversation = new Conversation([started]);
  }

  async play(): Promise<Performance> {
    const { scenario, agent } = this.setting;
    let halt: Halt | undefined;
    try {
      await this.#letAgentSpeak();
      await (scenario.userPrompt ? this.#simulateTurns() : this.#takeTurns());
      this.#isTalking = false;
      this.#check(scenario.expect);
      this.#check(scenario.shared.expect);
      await this.#judge();
    } catch (error) {
      halt = error instanceof Halt ? error : new Halt('error', messageOf(error));
      this.#noteHalt(halt);
    }
    return {
      events: this.#conversation.events,
      path: this.#run.route,
      route: this.#run.route.map((id) => describeStage(agent, id)),
      failures: [...this.#violations(), ...this.#failures],
      notes: this.#notes,
      verdicts: this.#verdicts,
      halt: halt?.status,
    };
  }

  get #run(): Run {
    return this.#conversation.run;
  }

  /** They come first, since they weigh most. */
  #violations(): Failure[] {
    const { scenario, agent, guarantees = [] } = this.setting;
    return violationsIn(agent, guarantees, this.#conversation.events).map(
      ({ guarantee, event, turn, message }) => ({
        span: spanOfTurn(scenario, turn),
        message: inTurn(turn, message),
        turn,
        event,
        guarantee: keyOfGuarantee(guarantee),
      }),
    );
  }

  async #takeTurns(): Promise<void> {
    for (const { user, expect } of this.setting.scenario.turns) {
      if (this.#run.ended) {
        const details = { turn: this.#run.turn + 1, expected: 'not ended', actual: 'ended' };
        throw new Halt(
          'failed',
          `the agent ${ENDINGS[this.#run.ended]} before the caller could say this.`,
          details,
        );
      }
      await this.#say(user?.value ?? '');
      this.#check(expect);
    }
  }

  async #simulateTurns(): Promise<void> {
    const { maxTurns = DEFAULT_MAX_TURNS } = this.setting.scenario;
    while (!this.#run.ended) {
      const line = await this.setting.cast.callerLine(this.#run);
      if (line === undefined) {
        return;
      }
      if (this.#run.turn >= maxTurns) {
        const message = `stopped at the limit of ${counted(maxTurns, 'turn')}, since neither side ended the call. "max_turns" sets the limit.`;
        throw new Halt('failed', message);
      }
      await this.#say(line);
    }
  }

  async #say(text: string): Promise<void> {
    this.setting.cast.beforeTurn?.(this.#run);
    this.#conversation.append({ type: 'caller-said', text });
    await this.#letAgentSpeak();
  }

  async #letAgentSpeak(): Promise<void> {
    const { agent, cast, signal } = this.setting;
    // `drive` keeps only the message of what a port throws.
    const halts: Halt[] = [];
    const noting = async <T>(work: () => T | Promise<T>): Promise<T> => {
      try {
        return await work();
      } catch (error) {
        if (error instanceof Halt) {
          halts.push(error);
        }
        throw error;
      }
    };
    const { failure } = await drive(
      this.#conversation,
      {
        agent: () => agent,
        model: { reply: (request) => noting(() => cast.reply(this.#run, request)) },
        tools: [(invocation) => noting(() => this.#answer(invocation))],
        clock: () => this.#run.startedAt,
      },
      { signal },
    );
    this.#noteFlags();
    if (failure) {
      const status = failure.cause === 'step-limit' ? 'failed' : 'error';
      throw halts[0] ?? new Halt(status, failure.message);
    }
    cast.afterTurn?.(this.#run);
  }

  async #answer(invocation: ToolInvocation): Promise<ToolResult | undefined> {
    const { name, tool, args } = invocation;
    const { scenario, agentMocks, signal } = this.setting;
    this.#sentArguments.set(this.#run.pending[0]?.call.id ?? '', args);
    const mocks = mocksOf([scenario, scenario.shared]);
    const isCustom = tool.effect.kind === 'request';
    // Other tools are simulated, whatever a chat once chose for them.
    const fallback = isCustom ? usableMocks(agentMocks) : [];
    const result = await mockPort([...mocks, ...fallback])(invocation, signal);
    if (result || !isCustom) {
      return result;
    }
    const lack = whyUnanswered(name, mocks, agentMocks);
    const message = `the agent called ${describeCall(name, args)}, but ${lack} A test never calls a tool's URL.`;
    throw new Halt('failed', message);
  }

  #noteFlags(): void {
    const { entries, nodes, turn, eventCount } = this.#run;
    const span = spanOfTurn(this.setting.scenario, turn);
    for (const entry of entries) {
      if (entry.turn === turn && entry.kind === 'notice' && FLAGS.has(entry.notice.about)) {
        const message = inTurn(turn, describeNotice(entry.notice, nodes));
        const flags = this.setting.isStrict ? this.#failures : this.#notes;
        flags.push({ span, message, turn, event: eventCount - 1 });
      }
    }
  }

  #check(expect: Expectations): void {
    const run = this.#run;
    const entries = run.entries.filter(({ turn }) => !this.#isTalking || turn === run.turn);
    const evidence = {
      agent: this.setting.agent,
      run,
      entries,
      sentArguments: this.#sentArguments,
    };
    for (const { claim, ...mismatch } of mismatches(expect, evidence)) {
      const message = this.#isTalking
        ? inTurn(run.turn, `expected ${claim}.`)
        : `At the end: expected ${claim}.`;
      this.#fail({
        ...mismatch,
        message: message + this.#noteOnEnding(expect) + this.#noteOnStandstill(),
      });
    }
  }

  /** An ending may be why something never happened, unless the script has it at this very place. */
  #noteOnEnding(expect: Expectations): string {
    const { ended, turn } = this.#run;
    const isScripted = expect.ended?.value && !this.setting.scenario.userPrompt;
    const when = turn === 0 ? 'before the first turn' : `in turn ${turn}`;
    return ended && !isScripted ? ` The agent ${ENDINGS[ended]} ${when}.` : '';
  }

  /** Equations that all fail are the likeliest reason why a flow did not get somewhere. */
  #noteOnStandstill(): string {
    const { entries, nodes } = this.#run;
    const last = entries.at(-1);
    if (last?.kind !== 'notice' || !('tests' in last.notice)) {
      return '';
    }
    const tests = reasonsFor(last, nodes).map((reason) => ` ${reason}.`);
    return ` ${describeNotice(last.notice, nodes)}${tests.join('')}`;
  }

  async #judge(): Promise<void> {
    for (const metric of this.setting.scenario.metrics) {
      const verdict = await this.setting.cast.judge(this.#run, metric);
      this.#verdicts.push(verdict);
      if (!verdict.passed) {
        const message = `Model-judged: ${quote(metric.value)} was not met. ${verdict.reason}`;
        this.#fail({ span: metric.span, message, isModelJudged: true });
      }
    }
  }

  #noteHalt({ message, details }: Halt): void {
    const { turn = this.#run.turn } = details;
    this.#fail({
      span: spanOfTurn(this.setting.scenario, this.#isTalking ? turn : 0),
      message: this.#isTalking ? inTurn(turn, message) : message,
      ...details,
    });
  }

  #fail(failure: Failure): void {
    this.#failures.push({ turn: this.#run.turn, event: this.#run.eventCount - 1, ...failure });
  }
}
