import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { SecretMask } from '../../core/features/output/secret-mask';

const SCHEME = 'agent-report';
const GONE =
  'Reports are not kept across a reload of the window. Make it again from the Calls view.';

/** By the query of its URI. A report may quote callers, so it reaches a disk only by Save As. */
const texts = new Map<string, string>();

export function provideReports(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => texts.get(query) ?? GONE,
  });
}

export async function showMarkdown(
  title: string,
  markdown: string,
  agentText: string,
): Promise<void> {
  const secrets = new SecretMask();
  secrets.learn(agentText);
  // The preview remembers what a URI held, and would show an earlier report under a reused one.
  const query = randomUUID();
  texts.set(query, secrets.apply(markdown));
  const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${title}.md`, query });
  await vscode.commands.executeCommand('vscode.openWith', uri, 'vscode.markdown.preview.editor', {
    preview: false,
  });
}
