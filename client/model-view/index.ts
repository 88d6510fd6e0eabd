import * as vscode from 'vscode';
import type { Refusal } from '../../core/syntax/refusal';
import { escapeMarkdown } from '../../core/syntax/wording';
import {
  MODEL_VIEW_SCHEME,
  ModelViewRequest,
  PROMPT_SCHEME,
  SHOW_MODEL_VIEW_COMMAND,
} from '../../server/protocol/prompts';
import type { LanguageServer } from '../language-server';
import { SERVER_IS_DOWN } from '../language-server/crashes';
import { commandOnPrompt, type Chosen } from '../prompt-editor/choose';
import type { Follower } from '../prompt-editor/follower';
import type { Followers } from '../prompt-editor/followers';
import { columnBeside } from '../prompt-editor/tabs';
import { modelViewUri } from '../prompt-editor/uris';
import { openDocumentAt } from '../workspace-files';
import { ModelViewPages, VIEW_TYPE } from './page';

const PAUSE_MS = 150;

/** One read-only document for each agent file, which shows the state that was last asked for. */
export function register(
  context: vscode.ExtensionContext,
  server: LanguageServer,
  followers: Followers,
): void {
  const views = new ModelViews(server, followers);
  const question = { title: 'Show What the Model Sees', wantsPrompt: false };

  const show = async ({ file, anchor, from }: Chosen): Promise<void> => {
    const view = followers.follow(modelViewUri(file), file, anchor);
    await view.refresh();
    await vscode.commands.executeCommand('vscode.openWith', view.uri, VIEW_TYPE, {
      viewColumn: columnBeside(view.uri, from),
      preview: false,
      preserveFocus: true,
    });
  };

  context.subscriptions.push(
    views,
    vscode.workspace.registerTextDocumentContentProvider(MODEL_VIEW_SCHEME, views),
    vscode.window.registerCustomEditorProvider(
      VIEW_TYPE,
      new ModelViewPages(context.extensionUri, followers),
      { webviewOptions: { enableFindWidget: true, retainContextWhenHidden: true } },
    ),
    followers.onDidChange(({ source }) => views.updateSoon(source.uri)),
    server.onDidStart(() =>
      followers.all(MODEL_VIEW_SCHEME).forEach(({ source }) => views.updateSoon(source.uri)),
    ),
    followers.onDidRemove(({ source }) => views.updateSoon(source.uri)),
    vscode.workspace.onDidChangeTextDocument(({ document: { uri } }) => {
      const tab = uri.scheme === PROMPT_SCHEME ? followers.get(uri) : undefined;
      if (tab) {
        views.updateSoon(tab.source.uri);
      }
    }),
    vscode.commands.registerCommand(
      SHOW_MODEL_VIEW_COMMAND,
      commandOnPrompt(followers, question, show),
    ),
  );
}

class ModelViews implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly lastGood = new WeakMap<Follower, string>();
  private readonly outdated = new Set<Follower>();
  private timer: NodeJS.Timeout | undefined;

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: LanguageServer,
    private readonly followers: Followers,
  ) {}

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string | undefined> {
    const view = await this.followers.current(uri);
    if (!view) {
      return undefined;
    }
    const answer = view.trouble ? { reason: view.trouble } : await this.ask(view);
    if (typeof answer === 'string') {
      this.lastGood.set(view, answer);
      return answer;
    }
    return `> **Not up to date.** ${escapeMarkdown(answer.reason)}\n\n${this.lastGood.get(view) ?? ''}`;
  }

  updateSoon(file: vscode.Uri): void {
    this.of(MODEL_VIEW_SCHEME, file).forEach((view) => this.outdated.add(view));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.outdated.forEach(({ uri }) => this.changed.fire(uri));
      this.outdated.clear();
    }, PAUSE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.changed.dispose();
  }

  private ask(view: Follower): Promise<string | Refusal> {
    const drafts = this.of(PROMPT_SCHEME, view.source.uri)
      .filter(({ uri }) => openDocumentAt(uri)?.isDirty)
      .map(({ uri }) => uri.toString());
    return this.server.request(ModelViewRequest, { ...view.subject, drafts }).then(
      (text) => text ?? { reason: 'The file is not open as an agent.' },
      () => ({ reason: SERVER_IS_DOWN }),
    );
  }

  private of(scheme: string, file: vscode.Uri): Follower[] {
    return this.followers.all(scheme).filter(({ source }) => source.is(file));
  }
}
