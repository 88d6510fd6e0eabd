import * as vscode from 'vscode';
import { trackPanel } from '../current-agent';
import type { Followers } from '../prompt-editor/followers';
import { loadPage } from '../webview-page';
import { fileNameOf } from '../workspace-files';
import type { Message } from './protocol';

export const VIEW_TYPE = 'agentJson.modelView';

/** Draws a model view's Markdown. As an editor for that document, it is restored like any tab. */
export class ModelViewPages implements vscode.CustomTextEditorProvider {
  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly followers: Followers,
  ) {}

  resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    // The view gets a new follower with each state that is asked for.
    const file = (): vscode.Uri => this.followers.get(document.uri)?.source.uri ?? document.uri;
    const post = (): void => {
      panel.title = `Model view: ${fileNameOf(file())}`;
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
    trackPanel(panel, {
      get uri() {
        return file();
      },
    });
  }
}
