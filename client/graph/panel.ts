import * as vscode from 'vscode';
import type { View } from '../../core/features/graph/arrange';
import type { NoPicture, Picture, Source } from '../../core/features/graph/report';
import { afterEdit } from '../../core/features/graph/sources';
import type { TextEdit } from '../../core/syntax/text-edit';
import { GraphRequest, type GraphResult } from '../../server/protocol/graph';
import { cannotOpen, type AgentSource } from '../agent-source';
import { cursorInside, showDocument } from '../editors';
import { SERVER_IS_DOWN } from '../language-server/crashes';
import { LivePanel, type PanelServices } from '../live-panels/panel';
import type { Followers } from '../prompt-editor/followers';
import { EdgeAt } from '../refactors/target';
import { sourcesAtCursor } from './cursor';
import { exportGraphOf } from './export';
import { nodeMovedTo } from './marks';
import { overlayMarks, type Overlays } from './overlays';
import type { Intent, Marks, Message } from './protocol';

export interface GraphServices extends PanelServices {
  readonly followers: Followers;
  readonly overlaysOf: (uri: vscode.Uri) => Overlays;
  readonly hideCoverage: (uri: vscode.Uri) => void;
}

/** One file's graph. */
export class GraphPanel extends LivePanel<GraphResult | NoPicture, Intent> {
  #picture: Picture | undefined;
  #problem: NoPicture | undefined;
  #sources: readonly Source[] = [];
  #marks: Marks = { cursor: [] };
  /** The node that the cursor or the chat was at last. A large graph is drawn around it. */
  #centre: string | undefined;

  constructor(
    webviewPanel: vscode.WebviewPanel,
    source: AgentSource,
    private readonly services: GraphServices,
  ) {
    super(webviewPanel, source, { ...services, name: 'graph', pauseMs: 150 });
    // The picture is made while the page loads.
    void this.refresh();
  }

  /** Brings the marks of the cursor, the chat, the tests and the real calls up to date. */
  mark(): void {
    const { followers, overlaysOf } = this.services;
    const cursor = sourcesAtCursor(this.source, this.#sources, followers).map(({ id }) => id);
    const marks = { cursor, ...overlayMarks(overlaysOf(this.source.uri)) };
    const movedTo = nodeMovedTo(this.#marks, marks);
    this.#marks = marks;
    this.#post({ type: 'marks', marks });
    if (movedTo !== undefined && movedTo !== this.#centre) {
      this.#centre = movedTo;
      if (this.#picture?.isPartial) {
        this.refreshSoon();
      }
    }
  }

  /** Runs a command that takes a file and a state, on what a node or an edge stands for. */
  async run(command: string, id?: string): Promise<void> {
    const source = this.#sources.find((each) => each.id === id);
    const subject = source && subjectOf(source);
    if (id === undefined || subject !== undefined) {
      await vscode.commands.executeCommand(command, this.source.uri, subject);
    }
  }

  async export(view?: View): Promise<void> {
    await exportGraphOf(this.source, this.services.server, this.#centre, view);
  }

  showNeighbours(id: string): void {
    this.#post({ type: 'show-neighbours', id });
  }

  protected async handle(intent: Intent): Promise<void> {
    switch (intent.type) {
      case 'reveal':
        return this.#reveal(intent.id, intent.takesFocus);
      case 'rename':
        return this.run('agentJson.renameState', intent.id);
      case 'add-state':
        return this.run('agentJson.addState');
      case 'show-calls':
        return this.run('agentJson.showCalls');
      case 'export':
        return this.export(intent.view);
      case 'hide-coverage':
        this.services.hideCoverage(this.source.uri);
    }
  }

  async #reveal(id: string, takesFocus: boolean): Promise<void> {
    await this.source.reopenIfClosed();
    const { document } = this.source;
    const target = this.#sources.find((source) => source.id === id)?.target;
    if (document && target) {
      const selection = cursorInside(document, target);
      await showDocument(document, { selection, preserveFocus: !takesFocus });
    }
  }

  protected movePlaces(edit: TextEdit): void {
    this.#sources = afterEdit(this.#sources, edit);
  }

  protected keep(result: GraphResult | NoPicture): void {
    this.#problem = 'reason' in result ? result : undefined;
    if ('picture' in result) {
      this.#picture = result.picture;
      this.#sources = result.sources;
    } else if (result.cause !== 'half-typed') {
      this.#picture = undefined;
      this.#sources = [];
    }
    this.webviewPanel.title = `Graph: ${this.source.fileName}`;
  }

  protected async ask(): Promise<GraphResult | NoPicture> {
    const { document, uri } = this.source;
    if (!document) {
      return { ...cannotOpen(uri), cause: 'no-agent' };
    }
    try {
      const params = { uri: uri.toString(), around: this.#centre };
      return await this.services.server.request(GraphRequest, params);
    } catch {
      return { reason: SERVER_IS_DOWN, cause: 'no-agent' };
    }
  }

  protected show(): void {
    const editable = this.#sources.filter((source) => subjectOf(source) !== undefined);
    this.#post({
      type: 'content',
      content: {
        uri: this.source.uri.toString(),
        picture: this.#picture,
        problem: this.#problem,
        editable: editable.map(({ id }) => id),
      },
    });
    this.mark();
  }

  #post(message: Message): void {
    void this.webviewPanel.webview.postMessage(message);
  }
}

/** How a command is told of a node or an edge, if it can be. */
function subjectOf({ kind, span, stage }: Source): string | EdgeAt | undefined {
  return kind === 'edge' && span ? new EdgeAt(span) : stage;
}
