import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { READY } from './webview/shared/handshake';

export interface PageOptions<Intent> {
  readonly extensionUri: vscode.Uri;
  /** The folder under client/webview that the page is built from. */
  readonly name: string;
  /** Called each time the page loads. It starts empty, so post it everything. */
  readonly onReady: () => void;
  readonly onIntent: (intent: Intent) => void;
}

/** Loads one of our pages into a webview. The page can load nothing but our own bundles. */
export function loadPage<Intent>(
  webview: vscode.Webview,
  { extensionUri, name, onReady, onIntent }: PageOptions<Intent>,
): vscode.Disposable {
  const bundles = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const listener = webview.onDidReceiveMessage((message: Intent | typeof READY) => {
    if (message === READY) onReady();
    else onIntent(message);
  });
  webview.options = { enableScripts: true, localResourceRoots: [bundles] };
  webview.html = pageHtml(webview, bundles, name);
  return listener;
}

/** The pair of pictures in media/ for a panel's tab. */
export function tabIcon(extensionUri: vscode.Uri, name: string): vscode.WebviewPanel['iconPath'] {
  const pictureFor = (theme: string): vscode.Uri =>
    vscode.Uri.joinPath(extensionUri, 'media', `file-${name}-${theme}.svg`);
  return { light: pictureFor('light'), dark: pictureFor('dark') };
}

function pageHtml(webview: vscode.Webview, bundles: vscode.Uri, name: string): string {
  const urlOf = (file: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(bundles, file)).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Agent JSON ${name}</title>
    <link rel="stylesheet" href="${urlOf(`${name}.css`)}">
  </head>
  <body>
    <script nonce="${nonce}" src="${urlOf(`${name}.js`)}"></script>
  </body>
</html>`;
}
