import * as vscode from 'vscode';
import { soundAgentOf } from '../../core/dialects/agent-file';
import type { Agent, State } from '../../core/model/agent';
import { stateNamed } from '../../core/model/states';
import { quote } from '../../core/syntax/wording';
import { readAgentDocument } from '../agent-documents';
import { cannotOpen } from '../agent-source';
import { agentFileFor } from '../current-agent';
import { asPlainText } from '../foreign-text';
import { openIfPossible } from '../workspace-files';

/** What a command works on, as it was when the command started. */
export interface Target {
  readonly document: vscode.TextDocument;
  readonly text: string;
  readonly agent: Agent;
  /** The state that the command's caller named. */
  readonly state: State | undefined;
  readonly cursor: number | undefined;
}

/** Ends a command, with a message that says why it has changed nothing. */
export class CannotRefactor extends Error {}

/** The arguments are unknown, since menus and key bindings pass what they like. */
export async function withTarget(
  given: unknown,
  stateName: unknown,
  run: (target: Target) => Promise<void>,
): Promise<void> {
  const uri = agentFileFor(given);
  if (!uri) {
    return;
  }
  try {
    await run(await findTarget(uri, stateName));
  } catch (error) {
    if (!(error instanceof CannotRefactor)) {
      throw error;
    }
    void vscode.window.showWarningMessage(asPlainText(error.message));
  }
}

async function findTarget(uri: vscode.Uri, stateName: unknown): Promise<Target> {
  const editor = vscode.window.activeTextEditor;
  // The editor's own error would quote the path as markup, and a test file can name any path.
  const document = await openIfPossible(uri);
  if (!document) {
    throw new CannotRefactor(cannotOpen(uri).reason);
  }
  const file = readAgentDocument(document);
  const agent = soundAgentOf(file);
  if ('reason' in agent) {
    throw new CannotRefactor(agent.reason);
  }
  const name = typeof stateName === 'string' ? stateName : undefined;
  const state = stateNamed(agent, name);
  if (name !== undefined && !state) {
    throw new CannotRefactor(`There is no state named ${quote(name)}.`);
  }
  const cursor =
    editor?.document === document ? document.offsetAt(editor.selection.active) : undefined;
  return { document, text: file.tree.text, agent, state, cursor };
}
