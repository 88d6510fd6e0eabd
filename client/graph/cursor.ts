import * as vscode from 'vscode';
import type { Source } from '../../core/features/graph/report';
import { sourcesAt } from '../../core/features/graph/sources';
import { PROMPT_SCHEME } from '../../server/protocol/prompts';
import type { AgentSource } from '../agent-source';
import type { Followers } from '../prompt-editor/followers';

/** The state that the person is at, in the file or in a prompt's tab, and the edge if any. */
export function sourcesAtCursor(
  file: AgentSource,
  sources: readonly Source[],
  followers: Followers,
): Source[] {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const uri = activeTextEditor?.document.uri;
  const tab = uri?.scheme === PROMPT_SCHEME ? followers.get(uri) : undefined;
  const state = tab?.anchor.state;
  if (state && file.is(tab.source.uri)) {
    return sources.filter(({ stage }) => stage === state.name);
  }
  const editor = [activeTextEditor, ...visibleTextEditors].find(
    (each) => each && file.is(each.document.uri),
  );
  return editor ? sourcesAt(sources, editor.document.offsetAt(editor.selection.active)) : [];
}
