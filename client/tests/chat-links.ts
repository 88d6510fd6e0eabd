import * as vscode from 'vscode';
import type { RunEvent } from '../../core/runtime/log/events';
import type { Chats } from '../chat';

/** What the editor passes to a command from the button on a failure. */
interface MessageArguments {
  readonly test?: vscode.TestItem;
  readonly message: vscode.TestMessage;
}

interface Kept {
  readonly serial: number;
  readonly agentUri: vscode.Uri;
  readonly events: readonly RunEvent[];
}

const CONTEXT_VALUE = /^agentJson\.turn:(\d+):(\d+)$/;

/** The latest conversation of each scenario, for Open in Chat. */
export class ChatLinks {
  readonly #kept = new Map<string, Kept>();
  #serial = 0;

  constructor(private readonly chats: Chats) {}

  /** Gives the `contextValue` by which a message leads to an event of this conversation. */
  keep(
    item: vscode.TestItem,
    agentUri: vscode.Uri,
    events: readonly RunEvent[],
  ): (event: number | undefined) => string | undefined {
    const serial = ++this.#serial;
    this.#kept.set(item.id, { serial, agentUri, events });
    return (event = events.length) =>
      events.length > 0 ? `agentJson.turn:${serial}:${event}` : undefined;
  }

  /** For a failure, the conversation up to the end of its turn. For a scenario, all of it. */
  async open(given: vscode.TestItem | MessageArguments | undefined): Promise<void> {
    const isMessage = given !== undefined && 'message' in given;
    const kept = this.#kept.get((isMessage ? given.test : given)?.id ?? '');
    const link = isMessage ? CONTEXT_VALUE.exec(given.message.contextValue ?? '') : null;
    if (!kept?.events.length || (link && Number(link[1]) !== kept.serial)) {
      void vscode.window.showInformationMessage(
        'Only the latest conversation of a scenario can be opened. Run the scenario first.',
      );
      return;
    }
    const { agentUri, events } = kept;
    const at = link ? Number(link[2]) : events.length;
    const nextTurn = events.findIndex(({ type }, index) => index > at && type === 'caller-said');
    await this.chats.openLog(agentUri, nextTurn < 0 ? events : events.slice(0, nextTurn));
  }
}
