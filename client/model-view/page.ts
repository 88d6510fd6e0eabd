import * as vscode from 'vscode';
import { trackPanel } from '../current-agent';
import type { Followers } from '../prompt-editor/followers';
import { loadPage } from '../webview-page';
import type { Message } from './protocol';

export const VIEW_TYPE = 'agentJson.modelView';

/** Draws a model view's Markdown. As an editor for that document, it is restored like any tab. */
export class ModelViewPages implements vscode.CustomTextEditorProvider {
  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly followers: Followers,
  ) {}

  resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    const post = (): void => {
      const message: Message = { markdown: document.getText() };
      void panel.webview.postMessage(message);
    };
    const listeners = vscode.Disposable.from(
      loadPage<never>(panel.webview, {
        extensionUri: this.extensionUri,
        name: 'model-view',
        onReady: post,
        onIntent: () => undefined,
      }),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document === document) {
          post();
        }
      }),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
    });
    panel.title = 'Model view';
    // The view gets a new follower with each state that is asked for.
    const { followers } = this;
    trackPanel(panel, {
      get uri() {
        return followers.get(document.uri)?.source.uri ?? document.uri;
      },
    });
  }
}
