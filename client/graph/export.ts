import * as vscode from 'vscode';
import type { View } from '../../core/features/graph/arrange';
import { ExportGraphRequest } from '../../server/protocol/graph';
import type { AgentSource } from '../agent-source';
import { askToPick } from '../ask';
import { asPlainText } from '../foreign-text';
import type { LanguageServer } from '../language-server';
import { SERVER_IS_DOWN } from '../language-server/crashes';
import { saveBeside } from '../save-beside';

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
  const choice = await askToPick(CHOICES, { title: 'Export Graph' });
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
    await saveBeside(source.uri, { noun: 'Graph', ending: extension, text });
  } else {
    await vscode.env.clipboard.writeText(`\`\`\`mermaid\n${text}\`\`\`\n`);
    vscode.window.setStatusBarMessage('Copied the graph as Mermaid', 4000);
  }
}
