import { webhookPort } from '../remote/webhook';
import { buildRequest } from '../remote/webhook-request';
import {
  argumentsToMatch,
  mockPort,
  hasVerdict,
  mockOf,
  verdictOn,
  type ToolMock,
} from '../runtime/tools/mocks';
import {
  SKIPPED,
  type ToolInvocation,
  type ToolPort,
  type ToolResult,
} from '../runtime/tools/tool-port';
import { toText } from '../runtime/variables/variables';
import type { ToolQuestion, TypedResult } from './protocol';

export interface MockStore {
  /** Absent where mocks cannot be kept. */
  readonly fileName: string | undefined;
  read(): Promise<readonly ToolMock[]>;
  add(mock: ToolMock): Promise<void>;
}

export interface LiveCalls {
  /** Why no tool may be called for real here, if none may. */
  readonly ban: string | undefined;
  isAllowed(host: string): boolean;
  askConsent(host: string, toolName: string): Promise<boolean>;
  signingKey(): Promise<string | undefined>;
}

type Answer = ToolResult | 'call-live' | 'skip';

interface OpenQuestion {
  readonly question: ToolQuestion;
  readonly invocation: ToolInvocation;
  readonly settle: (answer: Answer) => void;
}

/** Where the panel's tool results come from: a mock, else an allowed host, else the person. */
export class ToolResults {
  readonly ports: readonly ToolPort[] = [
    async (invocation, signal) => mockPort(await this.mocks.read())(invocation, signal),
    (invocation, signal) => this.#runCustomTool(invocation, signal),
    (invocation, signal) => this.#askForNode(invocation, signal),
  ];

  #isStoring = false;
  #open: OpenQuestion | undefined;

  constructor(
    private readonly mocks: MockStore,
    private readonly liveCalls: LiveCalls,
    private readonly onChange: () => void,
  ) {}

  get question(): ToolQuestion | undefined {
    return this.#open?.question;
  }

  /** If the mock cannot be stored, this rejects and the question stays open. */
  async give({ text: typed, fails = false, remember }: TypedResult): Promise<void> {
    const open = this.#open;
    // The form stays up while its mock is written, and may be sent again.
    if (!open || this.#isStoring) {
      return;
    }
    const { question, invocation } = open;
    const successful = !(question.hasVerdict && fails);
    const text = question.hasVerdict ? verdictOn(invocation.tool, successful) : typed;
    if (remember !== 'no') {
      const args = remember === 'these-arguments' ? argumentsToMatch(invocation.args) : undefined;
      // Several nodes can have a tool of one name, so their mocks go by the node's id.
      const mock = mockOf(invocation.node?.aliases[0] ?? invocation.name, text, args);
      await this.#store(question.hasVerdict ? { ...mock, result: successful } : mock);
    }
    open.settle({ text, successful, source: 'person' });
  }

  skip(): void {
    this.#open?.settle('skip');
  }

  /** Without consent the question stays open. */
  async callLive(): Promise<void> {
    const open = this.#open;
    const live = open?.question.live;
    if (!live || !('host' in live)) {
      return;
    }
    const { liveCalls } = this;
    if (
      liveCalls.isAllowed(live.host) ||
      (await liveCalls.askConsent(live.host, open.question.name))
    ) {
      open.settle('call-live');
    }
  }

  async #store(mock: ToolMock): Promise<void> {
    this.#isStoring = true;
    try {
      await this.mocks.add(mock);
    } finally {
      this.#isStoring = false;
    }
  }

  async #runCustomTool(
    invocation: ToolInvocation,
    signal: AbortSignal,
  ): Promise<ToolResult | undefined> {
    const { effect } = invocation.tool;
    if (effect.kind !== 'request') {
      return undefined;
    }
    const { ban } = this.liveCalls;
    const request = ban === undefined ? buildRequest(invocation, effect.request) : { reason: ban };
    const live = 'reason' in request ? request : { host: consentNameOf(request.url) };
    const isAllowed = 'host' in live && this.liveCalls.isAllowed(live.host);
    const answer =
      isAllowed && !invocation.isRepeat ? 'call-live' : await this.#ask(invocation, live, signal);
    if (answer !== 'call-live') {
      return answer === 'skip' ? SKIPPED : answer;
    }
    const host = 'url' in request ? request.url.host : undefined;
    const signingKey = await this.liveCalls.signingKey();
    return webhookPort({ consent: (called) => called === host, signingKey })(invocation, signal);
  }

  /** Where a flow's way depends on a result that only the platform can give, the person gives it. */
  async #askForNode(
    invocation: ToolInvocation,
    signal: AbortSignal,
  ): Promise<ToolResult | undefined> {
    const { node, tool } = invocation;
    if (!node || (!node.canFail && tool.responseVariables.length === 0)) {
      return undefined;
    }
    const answer = await this.#ask(invocation, { reason: 'Only the platform can run it.' }, signal);
    return typeof answer === 'string' ? SKIPPED : answer;
  }

  #ask(
    invocation: ToolInvocation,
    live: ToolQuestion['live'],
    signal: AbortSignal,
  ): Promise<Answer> {
    const { name, args: passed, tool, isRepeat } = invocation;
    const responseVariables = tool.responseVariables.map(({ name, path }) => ({
      name: name.value,
      path,
    }));
    const args = argumentsToMatch(passed);
    const shown = Object.fromEntries(
      Object.entries(args).map(([key, value]) => [key, toText(value)]),
    );
    const question = {
      name,
      args: shown,
      isRepeat,
      hasVerdict: hasVerdict(invocation),
      responseVariables,
      mockFileName: this.mocks.fileName,
      live,
    };
    return new Promise((resolve) => {
      const withdraw = (): void => settle('skip');
      const settle = (answer: Answer): void => {
        signal.removeEventListener('abort', withdraw);
        if (this.#open?.question === question) {
          this.#open = undefined;
          this.onChange();
        }
        resolve(answer);
      };
      signal.addEventListener('abort', withdraw);
      this.#open = { question, invocation, settle };
      this.onChange();
    });
  }
}

/** Plain HTTP is spelled out, since consent for HTTPS must not pass to it on any port. */
function consentNameOf({ host, origin, protocol }: URL): string {
  return protocol === 'https:' ? host : origin;
}
