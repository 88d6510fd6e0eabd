import { createInterface, type Interface } from 'node:readline';
import type { ReadStream } from 'node:tty';
import type { Agent } from '../../core/model/agent';
import { callInputs } from '../../core/runtime/variables/call-inputs';
import type { Variables } from '../../core/runtime/variables/variables';
import { printable, printToStderr, promptStream } from '../terminal';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** The caller's side of a chat: a person at a terminal, or the lines of a pipe. */
export class Caller {
  readonly isTyping: boolean;
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string, undefined>;
  /** A question that Ctrl+C cut off must not swallow the line after it. */
  private nextLine: Promise<IteratorResult<string, undefined>> | undefined;
  private turn: AbortController | undefined;
  private isClosed = false;

  constructor(private readonly input: ReadStream) {
    this.isTyping = input.isTTY;
    const output = this.isTyping ? promptStream : undefined;
    this.reader = createInterface({ input, output, crlfDelay: Infinity });
    // The iterator keeps the lines that arrive while the agent is replying.
    this.lines = this.reader[Symbol.asyncIterator]();
    this.reader.on('close', () => (this.isClosed = true));
    this.reader.on('SIGINT', () => this.interrupt());
    SIGNALS.forEach((signal) => process.once(signal, this.close));
  }

  /** The next line, or nothing at the end of the input. */
  async read(prompt: string): Promise<string | undefined> {
    if (this.isTyping && !this.isClosed) {
      this.reader.setPrompt(prompt);
      this.reader.prompt();
    }
    this.nextLine ??= this.lines.next();
    const { value } = await this.nextLine;
    this.nextLine = undefined;
    if (this.isTyping && value === undefined) {
      printToStderr('\n');
    }
    return value?.trim();
  }

  /** Only a person can agree: the lines of a pipe are the caller's words. */
  async confirm(question: string): Promise<boolean> {
    return this.isTyping && /^y(es)?$/i.test((await this.read(`${question} [y/N] `)) ?? '');
  }

  /**
   * Asks a person for the inputs that have no value yet. A blank answer leaves one unset. Gives
   * nothing if they quit.
   */
  async completeInputs(
    agent: Agent,
    given: Variables,
    start?: string,
  ): Promise<Variables | undefined> {
    const wanted = (this.isTyping ? callInputs(agent) : [])
      .filter(({ name, defaultValue }) => !Object.hasOwn(given, name) && defaultValue === undefined)
      .filter(({ isCollected }) => !isCollected || start !== undefined);
    if (wanted.length > 0) {
      printToStderr('Values that come with the call. Enter alone leaves one unset.\n');
    }
    let inputs = given;
    for (const { name } of wanted) {
      const value = await this.read(`{{${printable(name)}}} = `);
      if (value === undefined) {
        return undefined;
      }
      inputs = value ? { ...inputs, [name]: value } : inputs;
    }
    return inputs;
  }

  /** Runs the agent's turn with a signal that Ctrl+C fires. */
  async whileListening<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.turn = new AbortController();
    try {
      return await work(this.turn.signal);
    } finally {
      this.turn = undefined;
    }
  }

  private interrupt(): void {
    if (!this.turn) {
      this.close();
      return;
    }
    if (this.nextLine) {
      printToStderr('\n');
    }
    this.turn.abort();
  }

  readonly close = (): void => {
    this.turn?.abort();
    this.reader.close();
    // An open pipe would keep the process alive after the call has ended.
    this.input.destroy();
  };
}
