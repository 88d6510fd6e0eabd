import type { Conversation } from '../../core/runtime/conversation';
import { drive, type Ports } from '../../core/runtime/drive';
import type { RunEvent } from '../../core/runtime/log/events';
import type { Run } from '../../core/runtime/log/run';
import type { Caller } from './caller';
import { CALLER_LABEL, printNote, type Printer } from './printer';

interface Chat {
  readonly conversation: Conversation;
  readonly ports: Ports;
  readonly caller: Caller;
  readonly printer: Printer;
  readonly save: (run: Run) => Promise<void>;
}

/** Goes on until the call or the input ends, and says whether the chat was free of failure then. */
export async function takeTurns({
  conversation,
  ports,
  caller,
  printer,
  save,
}: Chat): Promise<boolean> {
  for (;;) {
    const run = await caller.whileListening((signal) =>
      drive(conversation, ports, {
        signal,
        onText: (piece) => printer.stream(piece),
        onWait: (reason) => printer.showWait(reason),
      }),
    );
    await save(run);
    // The rest of a script would answer replies that never came. A person can decide.
    if (run.ended || (run.failure && !caller.isTyping)) {
      return !run.failure;
    }
    const event = await hear(caller, run);
    if (!event) {
      return !run.failure || run.failure.cause === 'stopped';
    }
    conversation.append(event);
  }
}

async function hear(caller: Caller, { failure }: Run): Promise<RunEvent | undefined> {
  if (failure) {
    printNote('Press Enter to try again, or say something else.');
  }
  for (;;) {
    const text = await caller.read(CALLER_LABEL);
    if (text !== '') {
      return text === undefined ? undefined : { type: 'caller-said', text };
    }
    if (failure) {
      return { type: 'retried' };
    }
  }
}
