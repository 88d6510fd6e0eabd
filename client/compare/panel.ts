import * as vscode from 'vscode';
import { afterEdit } from '../../core/features/graph/sources';
import type { Link, Review } from '../../core/features/review/review';
import type { LinkedReview } from '../../core/features/review/review-files';
import { messageOf } from '../../core/runtime/interruption';
import type { Refusal } from '../../core/syntax/refusal';
import type { TextEdit } from '../../core/syntax/text-edit';
import { ReviewRequest } from '../../server/protocol/review';
import { cannotOpen, type AgentSource } from '../agent-source';
import { rangeIn, showDocument } from '../editors';
import { LivePanel, type PanelServices } from '../live-panels/panel';
import type { Baseline } from './baseline';
import type { Content, Intent } from './protocol';

interface Problem extends Refusal {
  /** Whether the last review is worth keeping on screen, as it is while an edit is half typed. */
  readonly mayPass?: boolean;
}

const COMMANDS = {
  'compare-with-file': 'agentJson.compareWithFile',
  'compare-with-platform': 'agentJson.compareWithPlatform',
};

/** One comparison. */
export class ReviewPanel extends LivePanel<LinkedReview | Problem, Intent> {
  #review: Review | undefined;
  #problem: string | undefined;
  #links: readonly Link[] = [];

  constructor(
    webviewPanel: vscode.WebviewPanel,
    source: AgentSource,
    public baseline: Baseline,
    private readonly services: PanelServices,
  ) {
    super(webviewPanel, source, { ...services, name: 'review', pauseMs: 300 });
    const watcher = baseline.watch?.(() => this.refreshSoon());
    webviewPanel.onDidDispose(() => void watcher?.dispose());
    this.show();
  }

  override get sources(): AgentSource[] {
    return this.baseline.file ? [this.source, this.baseline.file] : [this.source];
  }

  /** For one that nothing watches. */
  replaceBaseline(baseline: Baseline): void {
    this.baseline = baseline;
    void this.refresh();
  }

  protected movePlaces(edit: TextEdit): void {
    this.#links = afterEdit(this.#links, edit);
  }

  protected async handle(intent: Intent): Promise<void> {
    if (intent.type === 'compare-with-file' || intent.type === 'compare-with-platform') {
      await vscode.commands.executeCommand(COMMANDS[intent.type], this.source.uri);
      return;
    }
    await this.source.reopenIfClosed();
    const { document } = this.source;
    if (document) {
      const link = intent.type === 'reveal' && this.#links.find(({ id }) => id === intent.id);
      await showDocument(document, {
        selection: link ? rangeIn(document, link.target) : undefined,
        preserveFocus: intent.type === 'reveal' && !intent.takesFocus,
      });
    }
  }

  protected keep(result: LinkedReview | Problem): void {
    this.#problem = 'reason' in result ? result.reason : undefined;
    if ('review' in result) {
      const notes = [...(this.baseline.notes ?? []), ...result.review.notes];
      this.#review = { ...result.review, notes };
      this.#links = result.links;
    } else if (!result.mayPass) {
      this.#review = undefined;
    }
  }

  protected async ask(): Promise<LinkedReview | Problem> {
    const { document, uri } = this.source;
    const oldText = document ? await this.baseline.read() : cannotOpen(uri);
    if (typeof oldText !== 'string') {
      return oldText;
    }
    try {
      const params = { uri: uri.toString(), oldText };
      const result = await this.services.server.request(ReviewRequest, params);
      if ('review' in result) {
        return result;
      }
      const { side, reason } = result;
      return {
        reason: `${this.#labels()[side]} cannot be compared. ${reason}`,
        mayPass: side === 'after',
      };
    } catch (error) {
      return { reason: `The language server could not compare the files. ${messageOf(error)}` };
    }
  }

  #labels(): Content['labels'] {
    const { file, name = '' } = this.baseline;
    const sharesName = file?.fileName === this.source.fileName;
    const labelOf = ({ uri, fileName }: AgentSource): string =>
      sharesName ? vscode.workspace.asRelativePath(uri) : fileName;
    return { before: file ? labelOf(file) : name, after: labelOf(this.source) };
  }

  protected show(): void {
    const { source, baseline, webviewPanel } = this;
    const content: Content = {
      state: {
        version: 1,
        uri: source.uri.toString(),
        oldUri: baseline.file?.uri.toString(),
        isWithPlatform: baseline.kind === 'platform',
      },
      labels: this.#labels(),
      isUnsaved: this.sources.some(({ document }) => document?.isDirty),
      review: this.#review,
      problem: this.#problem,
    };
    webviewPanel.title = `${baseline.file?.fileName ?? content.labels.before} ↔ ${source.fileName}`;
    void webviewPanel.webview.postMessage(content);
  }
}
