import * as vscode from 'vscode';
import { soundAgentOf } from '../../core/dialects/agent-file';
import { wordsOf } from '../../core/features/output/stage-words';
import type { Agent, Exit, Stage } from '../../core/model/agent';
import { stageAt, stageNamed } from '../../core/model/stages';
import type { Span } from '../../core/syntax/span';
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
  /** The stage that the command's caller named. */
  readonly stage: Stage | undefined;
  /** The edge of that stage that the caller pointed at. */
  readonly exit: Exit | undefined;
  readonly cursor: number | undefined;
}

/** Stands in place of a stage's name. An edge may have no id, and two may join the same stages. */
export class EdgeAt {
  constructor(readonly span: Span) {}
}

/** Ends a command, with a message that says why it has changed nothing. */
export class CannotRefactor extends Error {}

export function stopIf(reason: string | undefined): void {
  if (reason !== undefined) {
    throw new CannotRefactor(reason);
  }
}

/** The arguments are unknown, since menus and key bindings pass what they like. */
export async function withTarget(
  given: unknown,
  subject: unknown,
  run: (target: Target) => Promise<void>,
): Promise<void> {
  const uri = agentFileFor(given);
  if (!uri) {
    return;
  }
  try {
    await run(await findTarget(uri, subject));
  } catch (error) {
    if (!(error instanceof CannotRefactor)) {
      throw error;
    }
    void vscode.window.showWarningMessage(asPlainText(error.message));
  }
}

async function findTarget(uri: vscode.Uri, subject: unknown): Promise<Target> {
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
  const cursor =
    editor?.document === document ? document.offsetAt(editor.selection.active) : undefined;
  return { document, text: file.tree.text, agent, cursor, ...findSubject(agent, subject) };
}

function findSubject(agent: Agent, subject: unknown): Pick<Target, 'stage' | 'exit'> {
  if (subject instanceof EdgeAt) {
    const { start, end } = subject.span;
    const stage = stageAt(agent, start);
    const exit = stage?.exits.find(
      ({ node: { span } }) => span.start === start && span.end === end,
    );
    if (!exit) {
      throw new CannotRefactor(`That ${wordsOf(agent).exit} is no longer in the file.`);
    }
    return { stage, exit };
  }
  const name = typeof subject === 'string' ? subject : undefined;
  const stage = stageNamed(agent, name);
  if (name !== undefined && !stage) {
    throw new CannotRefactor(`There is no ${wordsOf(agent).stage} named ${quote(name)}.`);
  }
  return { stage, exit: undefined };
}
