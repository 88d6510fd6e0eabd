import * as vscode from 'vscode';
import type { Guarantee } from '../../core/model/guarantee';
import { messageOf } from '../../core/runtime/interruption';
import type { AgentSource } from '../agent-source';
import { onDidMoveFiles } from '../file-moves';
import { asPlainText } from '../foreign-text';
import type { LanguageServer } from '../language-server';
import type { Models } from '../models';
import { loadPage, tabIcon } from '../webview-page';
import { fileNameOf } from '../workspace-files';
import { Chat } from '../../core/chat/chat';
import { guaranteesOf } from './guarantees';
import { carryOut } from './intents';
import { MockFile } from './mock-file';
import type { ChatIntent, ChatMessage } from '../../core/chat/protocol';
import type { SavedChats } from './saved-chats';
import type { LiveCalls } from '../../core/chat/tool-results';

export interface PanelServices {
  readonly context: vscode.ExtensionContext;
  readonly server: LanguageServer;
  readonly models: Models;
  readonly liveCalls: LiveCalls;
  readonly saved: SavedChats;
  /** Called after the conversation or its file changed, and after the panel closed. */
  readonly onChange: (panel: ChatPanel) => void;
}

/** Reading a large file at every keystroke would slow the typing down. */
const TYPING_PAUSE_MS = 300;

export function chatTitle(file: vscode.Uri): string {
  return `Chat: ${fileNameOf(file)}`;
}

/** One agent file's chat, in a webview. */
export class ChatPanel {
  readonly chat: Chat;
  readonly mocks: MockFile;
  readonly #closing = new vscode.CancellationTokenSource();
  readonly closed = this.#closing.token;
  #update: NodeJS.Immediate | undefined;
  #typing: NodeJS.Timeout | undefined;
  #guarantees: readonly Guarantee[] = [];

  constructor(
    readonly webviewPanel: vscode.WebviewPanel,
    readonly source: AgentSource,
    readonly services: PanelServices,
  ) {
    const { context, models, liveCalls, saved } = services;
    webviewPanel.iconPath = tabIcon(context.extensionUri, 'chat');
    this.mocks = new MockFile(source);
    this.chat = new Chat(saved.load(source.uri), {
      agent: () => source.agent(),
      modelFor: (agent) => models.portFor(agent),
      modelLabel: () => {
        const { kind, label, detail } = models.current;
        return { isWalk: kind === 'walk', label, detail };
      },
      guarantees: () => this.#guarantees,
      mocks: this.mocks,
      liveCalls,
      onChange: () => this.#scheduleUpdate(),
      onText: (piece) => this.#stream(piece),
    });
    const listeners = vscode.Disposable.from(
      loadPage<ChatIntent>(webviewPanel.webview, {
        extensionUri: context.extensionUri,
        name: 'chat',
        onReady: () => this.#scheduleUpdate(),
        onIntent: (intent) => void this.handle(intent),
      }),
      models.onDidChange(() => this.#scheduleUpdate()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.#noticeEdit(document)),
      vscode.workspace.onDidOpenTextDocument((document) => this.#noticeEdit(document)),
      onDidMoveFiles((event) => void this.#followRename(event)),
    );
    webviewPanel.onDidDispose(() => {
      listeners.dispose();
      this.#close();
    });
  }

  async handle(intent: ChatIntent): Promise<void> {
    try {
      await this.source.reopenIfClosed();
      await carryOut(intent, this);
    } catch (error) {
      void vscode.window.showErrorMessage(asPlainText(messageOf(error)));
    }
  }

  /** Changes come in bursts, and one update covers a burst. */
  #scheduleUpdate(): void {
    this.#update ??= setImmediate(() => {
      this.#update = undefined;
      this.#draw();
      void this.#followGuarantees();
      this.services.saved.store(this.source.uri, this.chat.memory);
      this.services.onChange(this);
    });
  }

  async #followGuarantees(): Promise<void> {
    const guarantees = await guaranteesOf(this.services.server, this.source.uri);
    if (guarantees && JSON.stringify(guarantees) !== JSON.stringify(this.#guarantees)) {
      this.#guarantees = guarantees;
      this.#draw();
    }
  }

  #draw(): void {
    if (!this.closed.isCancellationRequested) {
      const { uri, fileName } = this.source;
      this.webviewPanel.title = chatTitle(uri);
      this.#post({ type: 'view', view: { uri: uri.toString(), fileName, ...this.chat.view() } });
    }
  }

  #stream(piece: string): void {
    // An update that is on its way holds the piece already.
    if (!this.#update) {
      this.#post({ type: 'text', piece });
    }
  }

  #post(message: ChatMessage): void {
    void this.webviewPanel.webview.postMessage(message);
  }

  #noticeEdit({ uri }: vscode.TextDocument): void {
    if (this.source.is(uri)) {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => void this.#reread(), TYPING_PAUSE_MS);
    }
  }

  async #reread(): Promise<void> {
    await this.source.reopenIfClosed();
    this.#draw();
    this.services.onChange(this);
  }

  async #followRename(event: vscode.FileRenameEvent): Promise<void> {
    const oldUri = this.source.uri;
    if (await this.source.followRename(event)) {
      this.services.saved.forget(oldUri);
      this.#scheduleUpdate();
    }
  }

  /** Closing the tab ends the conversation. Reloading the window does not come here. */
  #close(): void {
    this.#closing.cancel();
    clearTimeout(this.#typing);
    this.chat.endCall();
  }
}
