import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';

const PATIENCE = 60_000;

/** Writes a file in the workspace and shows it. Content that is not a string is written as JSON. */
export async function openFile(name, content) {
  const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
  return (await vscode.window.showTextDocument(uri)).document;
}

/** The position of the `$0` in `text`, or of its start. */
export function positionOf(document, text) {
  const start = document.getText().indexOf(text.replace('$0', ''));
  if (start < 0) {
    throw new Error(`${document.fileName} does not contain ${text}`);
  }
  return document.positionAt(start + Math.max(0, text.indexOf('$0')));
}

/** Repeats `check` until it stops throwing, since the editor answers before its servers are up. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await setTimeout(100);
    }
  }
}

/** Asks the editor's providers, as in `provide('DefinitionProvider', uri, position)`. */
export function provide(provider, ...args) {
  return vscode.commands.executeCommand(`vscode.execute${provider}`, ...args);
}

/** Opens an agent and waits until the language server answers for it. */
export async function openAgent(name, content) {
  const document = await openFile(name, content);
  await eventually(async () => assert.notDeepEqual(await hintsIn(document), []));
  return document;
}

export function hintsIn(document) {
  const everything = document.validateRange(new vscode.Range(0, 0, document.lineCount, 0));
  return provide('InlayHintProvider', document.uri, everything);
}

/** Replaces the first `before` in the buffer, without saving. */
export async function replaceText(document, before, after) {
  const start = positionOf(document, before);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(start, start.translate(0, before.length)), after);
  assert.ok(await vscode.workspace.applyEdit(edit));
}
