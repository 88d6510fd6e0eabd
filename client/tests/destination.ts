import * as vscode from 'vscode';
import type { Destination } from '../../core/api/tests/drafts';
import type { TestFileChange } from '../../core/scenarios/drafts/append';
import type { Refusal } from '../../core/syntax/refusal';
import { testFileNameFor } from '../../core/testfiles/file-names';
import { readTestFile } from '../../core/testfiles/read-test-file';
import { askToPick } from '../ask';
import { showDocument } from '../editors';
import { withoutIcons } from '../foreign-text';
import { applyEdit, fileNameOf, isSameFile, readText } from '../workspace-files';
import type { Discovery } from './discovery';
import { locatorFor } from './locations';

export interface EditorDestination extends Required<Destination> {
  readonly uri: vscode.Uri;
}

/** Gives the value, or throws its reason for the command to show. */
export function accepted<Value extends object>(value: Value | Refusal): Value {
  if ('reason' in value) {
    throw new Error(value.reason);
  }
  return value;
}

/** The agent's one test file, the one that the person picks of several, or a new one beside it. */
export async function chooseDestination(
  agentUri: vscode.Uri,
  discovery: Discovery,
): Promise<EditorDestination | undefined> {
  const usual = agentUri.with({ path: testFileNameFor(agentUri.path) });
  const uris = (await discovery.testsOf(agentUri)).map(({ uri }) => uri);
  const uri = uris.length > 1 ? await pickFile(uris) : (uris[0] ?? usual);
  if (!uri) {
    return undefined;
  }
  const exists = (await readText(uri)) !== undefined;
  const document = exists ? await vscode.workspace.openTextDocument(uri) : undefined;
  const text = document?.getText() ?? '';
  const tested = (await discovery.read(uri))?.agentUri;
  if (tested && !isSameFile(agentUri, tested)) {
    throw new Error(
      `${fileNameOf(uri)} tests ${readTestFile(text).agent?.value ?? ''}. Rename it, or make another test file for ${fileNameOf(agentUri)}.`,
    );
  }
  return {
    uri,
    path: uri.toString(),
    text,
    agentPath: `./${fileNameOf(agentUri)}`,
    write: (addition) => writeAddition(uri, document, text, addition),
  };
}

/** One edit, so one undo. The file is saved unless it had unsaved edits of its own. */
async function writeAddition(
  uri: vscode.Uri,
  document: vscode.TextDocument | undefined,
  text: string,
  addition: TestFileChange,
): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  if (!document) {
    edit.createFile(uri, { contents: new TextEncoder().encode(addition.text) });
    await applyEdit(edit);
    return;
  }
  if (document.getText() !== text) {
    throw new Error(`${fileNameOf(uri)} changed in the meantime. Run the command again.`);
  }
  const locate = locatorFor(uri, text);
  for (const { span, text: newText } of addition.edits) {
    edit.replace(uri, locate(span).range, newText);
  }
  const wasSaved = !document.isDirty;
  await applyEdit(edit);
  if (wasSaved) {
    await document.save();
  }
}

export async function revealAddition(
  { uri }: EditorDestination,
  { text, added }: TestFileChange,
): Promise<void> {
  const start = added[0]?.node.span.start ?? 0;
  const { range } = locatorFor(uri, text)({ start, end: start });
  const document = await vscode.workspace.openTextDocument(uri);
  const editor = await showDocument(document, {
    selection: range,
    preview: false,
    ...placeFor(uri),
  });
  editor.revealRange(range, vscode.TextEditorRevealType.AtTop);
}

/** A file that is not open yet goes where the text editors are, and so not over the chat. */
function placeFor(uri: vscode.Uri): vscode.TextDocumentShowOptions {
  const { visibleTextEditors: editors } = vscode.window;
  const editor = editors.find(({ document }) => isSameFile(uri, document.uri)) ?? editors[0];
  return editor?.viewColumn ? { viewColumn: editor.viewColumn } : {};
}

async function pickFile(uris: readonly vscode.Uri[]): Promise<vscode.Uri | undefined> {
  const items = uris.map((uri) => ({
    label: withoutIcons(vscode.workspace.asRelativePath(uri)),
    uri,
  }));
  items.sort((one, other) => one.label.localeCompare(other.label));
  return (await askToPick(items, { title: 'Add to Which Test File?' }))?.uri;
}
