import * as vscode from 'vscode';
import type { Source } from '../../core/features/graph/report';
import { sourcesAt } from '../../core/features/graph/sources';
import type { AgentSource } from '../agent-source';
import { originOf } from '../prompt-editor/uris';

/** The state that the person is at, in the file or in a prompt's tab, and the edge if any. */
export function sourcesAtCursor(file: AgentSource, sources: readonly Source[]): Source[] {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const tab = activeTextEditor && originOf(activeTextEditor.document.uri);
  if (tab?.state !== undefined && file.is(tab.file)) {
    return sources.filter(({ stateName }) => stateName === tab.state);
  }
  const editor = [activeTextEditor, ...visibleTextEditors].find(
    (each) => each && file.is(each.document.uri),
  );
  return editor ? sourcesAt(sources, editor.document.offsetAt(editor.selection.active)) : [];
}
