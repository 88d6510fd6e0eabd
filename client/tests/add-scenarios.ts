import * as vscode from 'vscode';
import { draftMissingTests, summaryOfDrafts, summaryOfImport } from '../../core/api/tests/drafts';
import { addDrafts } from '../../core/scenarios/drafts/add-drafts';
import type { Draft } from '../../core/scenarios/drafts/draft';
import { importRetellCases } from '../../core/scenarios/drafts/retell-cases';
import { isTestFileName } from '../../core/testfiles/file-names';
import { agentFileFor } from '../current-agent';
import { editorFiles } from '../editor-files';
import { asPlainText } from '../foreign-text';
import { fileNameOf } from '../workspace-files';
import { accepted, chooseDestination, revealAddition } from './destination';
import type { Discovery } from './discovery';

const MOST_NOTES_SHOWN = 2;

export async function importTestCases(given: unknown, discovery: Discovery): Promise<void> {
  const agentUri = savedAgentFor(given);
  if (!agentUri) {
    return;
  }
  const picked = await vscode.window.showOpenDialog({
    title: "Import Retell's Test Cases",
    filters: { JSON: ['json'] },
    defaultUri: vscode.Uri.joinPath(agentUri, '..'),
  });
  if (!picked?.[0]) {
    return;
  }
  const source = await vscode.workspace.openTextDocument(picked[0]);
  const existing = (await discovery.testsOf(agentUri)).flatMap(({ file }) => file.scenarios);
  const { drafts, notes } = accepted(importRetellCases(source.getText(), existing));
  if (await add(drafts, agentUri, discovery)) {
    void tell(summaryOfImport(drafts), notes);
  }
}

export async function coverTheRest(given: unknown, discovery: Discovery): Promise<void> {
  const agentUri = savedAgentFor(given);
  if (!agentUri) {
    return;
  }
  const testPaths = (await discovery.testsOf(agentUri)).map(({ uri }) => uri.toString());
  const { drafts, notes } = await draftMissingTests(editorFiles, agentUri.toString(), testPaths);
  if (await add(drafts, agentUri, discovery)) {
    void tell(summaryOfDrafts(drafts), notes);
  }
}

/** False if the person backs out. */
async function add(
  drafts: readonly Draft[],
  agentUri: vscode.Uri,
  discovery: Discovery,
): Promise<boolean> {
  if (drafts.length === 0) {
    return true;
  }
  const destination = await chooseDestination(agentUri, discovery);
  if (destination) {
    const addition = accepted(addDrafts(destination, drafts));
    await destination.write(addition);
    await revealAddition(destination, addition);
  }
  return destination !== undefined;
}

async function tell(summary: string, notes: readonly string[]): Promise<void> {
  const text = asPlainText([summary, ...notes.slice(0, MOST_NOTES_SHOWN)].join(' '));
  if (notes.length === 0) {
    await vscode.window.showInformationMessage(text);
    return;
  }
  const buttons = notes.length > MOST_NOTES_SHOWN ? [`Show All ${notes.length} Notes`] : [];
  if (await vscode.window.showWarningMessage(text, ...buttons)) {
    const content = `${notes.join('\n')}\n`;
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }));
  }
}

export function savedAgentFor(given: unknown): vscode.Uri | undefined {
  const uri = agentFileFor(given);
  if (uri && isTestFileName(uri.path)) {
    throw new Error(`${fileNameOf(uri)} does not name its "agent".`);
  }
  if (uri?.scheme === 'untitled') {
    throw new Error('Save the agent first: its tests go beside it.');
  }
  return uri;
}
