import * as vscode from 'vscode';
import { addDrafts } from '../../core/scenarios/drafts/add-drafts';
import { coverTheRest, type ExistingTest } from '../../core/scenarios/drafts/cover-the-rest';
import type { Draft } from '../../core/scenarios/drafts/draft';
import { importRetellCases } from '../../core/scenarios/drafts/retell-cases';
import { counted } from '../../core/syntax/wording';
import { isTestFileName } from '../../core/testfiles/file-names';
import { mayBeAgentDocument } from '../agent-documents';
import { asPlainText } from '../notifications';
import { fileNameOf } from '../workspace-files';
import { accepted, chooseDestination, revealAddition, writeAddition } from './destination';
import type { Discovery } from './discovery';
import { loadAgent, loadRecordings } from './test-document';

const MOST_NOTES_SHOWN = 2;

export async function importTestCases(given: unknown, discovery: Discovery): Promise<void> {
  const agentUri = await agentFor(given, discovery);
  const picked = await vscode.window.showOpenDialog({
    title: "Import Retell's Test Cases",
    filters: { JSON: ['json'] },
    defaultUri: vscode.Uri.joinPath(agentUri, '..'),
  });
  if (!picked?.[0]) {
    return;
  }
  const source = await vscode.workspace.openTextDocument(picked[0]);
  const { drafts, notes } = accepted(importRetellCases(source.getText()));
  if (await add(drafts, agentUri, discovery)) {
    const wayOn = drafts.length > 0 ? ' Record them with a model, and then they replay.' : '';
    void tell(`Imported ${counted(drafts.length, 'scenario')}.${wayOn}`, notes);
  }
}

export async function draftMissingTests(given: unknown, discovery: Discovery): Promise<void> {
  const agentUri = await agentFor(given, discovery);
  const { agent } = accepted(await loadAgent(agentUri));
  const tests: ExistingTest[][] = [];
  for (const { uri, file } of await discovery.testsOf(agentUri)) {
    if (file.problems[0]) {
      throw new Error(`Mend ${fileNameOf(uri)} first. ${file.problems[0].message}`);
    }
    const recordings = accepted(await loadRecordings(uri));
    tests.push(
      file.scenarios.map((scenario) => ({
        scenario,
        recording: scenario.name && recordings.get(scenario.name.value),
      })),
    );
  }
  const { drafts, notes } = await coverTheRest(agent, tests.flat());
  if (drafts.length === 0) {
    void tell('There is nothing to draft: no edge that a call can take lacks a scenario.', notes);
  } else if (await add(drafts, agentUri, discovery)) {
    const summary = `Drafted ${counted(drafts.length, 'scenario')}. Fill in any TODO, then record with a model.`;
    void tell(summary, notes);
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
    await writeAddition(destination, addition);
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

/** The agent that the person is at, or the one that the test file that they are at tests. */
async function agentFor(given: unknown, discovery: Discovery): Promise<vscode.Uri> {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const inView = [activeTextEditor, ...visibleTextEditors]
    .flatMap((editor) => editor?.document ?? [])
    .find((document) => isTestFileName(document.uri.path) || mayBeAgentDocument(document));
  const at = given instanceof vscode.Uri ? given : inView?.uri;
  const uri = at && isTestFileName(at.path) ? (await discovery.read(at))?.agentUri : at;
  if (!uri) {
    throw new Error('Open an agent file, or a test file that names its "agent".');
  }
  if (uri.scheme === 'untitled') {
    throw new Error('Save the agent first: its tests go beside it.');
  }
  return uri;
}
