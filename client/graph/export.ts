import * as vscode from 'vscode';
import type { View } from '../../core/features/graph/arrange';
import { messageOf } from '../../core/runtime/interruption';
import { ExportGraphRequest } from '../../server/protocol/graph';
import type { AgentSource } from '../agent-source';
import { asPlainText } from '../foreign-text';
import type { LanguageServer } from '../language-server';
import { SERVER_IS_DOWN } from '../language-server/crashes';
import { folderOf } from '../workspace-files';

const CHOICES = [
  { label: 'Save as SVG', description: 'A picture', format: 'svg', extension: 'svg' },
  { label: 'Save as Mermaid', description: 'A text file', format: 'mermaid', extension: 'mmd' },
  {
    label: 'Copy as Mermaid',
    description: 'For a Markdown page or a pull request',
    format: 'mermaid',
    extension: undefined,
  },
] as const;

/** Asks how and where. A graph that is too large for a picture is drawn `around` that node. */
export async function exportGraphOf(
  source: AgentSource,
  server: LanguageServer,
  around?: string,
  view?: View,
): Promise<void> {
  const choice = await vscode.window.showQuickPick(CHOICES, { title: 'Export Graph' });
  if (!choice) {
    return;
  }
  await source.reopenIfClosed();
  const { format, extension } = choice;
  const params = { uri: source.uri.toString(), format, around, view };
  const text = await server
    .request(ExportGraphRequest, params)
    .catch(() => ({ reason: SERVER_IS_DOWN }));
  if (typeof text !== 'string') {
    void vscode.window.showWarningMessage(asPlainText(text.reason));
  } else if (extension) {
    await save(text, source, extension);
  } else {
    await vscode.env.clipboard.writeText(`\`\`\`mermaid\n${text}\`\`\`\n`);
    vscode.window.setStatusBarMessage('Copied the graph as Mermaid', 4000);
  }
}

async function save(
  text: string,
  { uri, fileName }: AgentSource,
  extension: string,
): Promise<void> {
  const name = `${fileName.replace(/(\.agent)?\.json$/i, '')}.${extension}`;
  const folder = folderOf(uri);
  const defaultUri = folder && vscode.Uri.joinPath(folder, name);
  const target = await vscode.window.showSaveDialog({ title: 'Save Graph', defaultUri });
  if (!target) {
    return;
  }
  try {
    await vscode.workspace.fs.writeFile(target, Buffer.from(text));
  } catch (error) {
    void vscode.window.showErrorMessage(
      asPlainText(`The graph was not saved. ${messageOf(error)}`),
    );
  }
}
