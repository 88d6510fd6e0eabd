import * as vscode from 'vscode';
import { LANGUAGE_ID } from '../../server/protocol/initialization';
import { isSameFile } from '../workspace-files';

/**
 * An editor reads `editor.wrapOnEscapedLineFeeds` only when it is handed a document. A file that
 * becomes Agent JSON while it is in view is therefore handed over again.
 */
export function showLineBreaksOnSwitch(): vscode.Disposable {
  const switching = new WeakSet<vscode.TextDocument>();
  return vscode.Disposable.from(
    // A change of language closes a document and opens it again.
    vscode.workspace.onDidCloseTextDocument((document) => switching.add(document)),
    vscode.workspace.onDidOpenTextDocument(async (document) => {
      if (switching.delete(document) && document.languageId === LANGUAGE_ID) {
        for (const group of vscode.window.tabGroups.all) {
          if (shows(group.activeTab, document)) {
            await leaveAndReturn(document, group.viewColumn);
          }
        }
      }
    }),
  );
}

/** Unlike closing the file's own tab, this keeps its unsaved text, its preview state and the focus. */
async function leaveAndReturn(
  document: vscode.TextDocument,
  viewColumn: vscode.ViewColumn,
): Promise<void> {
  const { tabGroups } = vscode.window;
  const blank = await vscode.workspace.openTextDocument({ language: 'plaintext' });
  await vscode.window.showTextDocument(blank, { viewColumn, preview: false, preserveFocus: true });
  const tabs = tabGroups.all.flatMap((group) => group.tabs).filter((tab) => shows(tab, blank));
  // Closing gives the focus back to the editor only if it was there, and not, say, in the Explorer.
  await tabGroups.close(tabs);
  // A setting can make closing lead to the next tab rather than to the last used one.
  await vscode.window.showTextDocument(document, {
    viewColumn,
    preview: true,
    preserveFocus: true,
  });
}

function shows(tab: vscode.Tab | undefined, { uri }: vscode.TextDocument): boolean {
  return tab?.input instanceof vscode.TabInputText && isSameFile(uri, tab.input.uri);
}
