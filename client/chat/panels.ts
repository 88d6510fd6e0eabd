import * as vscode from 'vscode';
import { AgentSource } from '../agent-source';
import { trackPanel } from '../current-agent';
import { ChatPanel, chatTitle, type PanelServices } from './panel';
import type { PageState } from '../../core/chat/protocol';

export const VIEW_TYPE = 'agentJson.chat';

/** The open chats: at most one for each file. */
export class ChatPanels implements vscode.WebviewPanelSerializer<PageState | undefined> {
  /** The one that had the focus last comes last. */
  #panels: readonly ChatPanel[] = [];

  constructor(private readonly services: PanelServices) {}

  get latest(): ChatPanel | undefined {
    return this.#panels.at(-1);
  }

  find(uri: vscode.Uri): ChatPanel | undefined {
    return this.#panels.find(({ source }) => source.is(uri));
  }

  async open(uri: vscode.Uri): Promise<ChatPanel> {
    const source = await openSource(uri);
    const existing = this.find(uri);
    if (existing) {
      existing.webviewPanel.reveal();
      return existing;
    }
    // Its last tab may have been closed while the extension was not running.
    this.#endClosedChats();
    const webviewPanel = vscode.window.createWebviewPanel(
      VIEW_TYPE,
      chatTitle(uri),
      vscode.ViewColumn.Beside,
      // Only half-filled forms and the scroll position depend on this.
      { retainContextWhenHidden: true, enableFindWidget: true },
    );
    return this.#adopt(webviewPanel, source);
  }

  async deserializeWebviewPanel(
    webviewPanel: vscode.WebviewPanel,
    state: PageState | undefined,
  ): Promise<void> {
    const source = state?.version === 1 ? await openSource(vscode.Uri.parse(state.uri)) : undefined;
    // A hidden tab is revived only once it is shown, and by then its file may have a newer one.
    const newer = source && this.find(source.uri);
    if (source && !newer) {
      this.#adopt(webviewPanel, source);
    } else {
      webviewPanel.dispose();
      newer?.webviewPanel.reveal();
    }
  }

  /** After a reload a hidden tab has no panel, so closing it is told by the tabs alone. */
  followTabs(): vscode.Disposable {
    return vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      if (closed.some(isChatTab)) {
        this.#endClosedChats();
      }
    });
  }

  #endClosedChats(): void {
    const { saved } = this.services;
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const titles = new Set(tabs.filter(isChatTab).map(({ label }) => label));
    for (const file of saved.files) {
      if (!this.find(file) && !titles.has(chatTitle(file))) {
        saved.endCall(file);
      }
    }
  }

  #adopt(webviewPanel: vscode.WebviewPanel, source: AgentSource): ChatPanel {
    const panel = new ChatPanel(webviewPanel, source, this.services);
    trackPanel(webviewPanel, source);
    const others = () => this.#panels.filter((each) => each !== panel);
    this.#panels = [...this.#panels, panel];
    webviewPanel.onDidChangeViewState(() => {
      if (webviewPanel.active) {
        this.#panels = [...others(), panel];
      }
    });
    webviewPanel.onDidDispose(() => (this.#panels = others()));
    return panel;
  }
}

/** The editor puts a prefix of its own before the view type. */
function isChatTab({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputWebview && input.viewType.endsWith(VIEW_TYPE);
}

async function openSource(uri: vscode.Uri): Promise<AgentSource> {
  const source = new AgentSource(uri);
  await source.reopenIfClosed();
  return source;
}
