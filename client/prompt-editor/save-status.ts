import * as vscode from 'vscode';
import { PROMPT_SCHEME } from '../../server/protocol/prompts';
import { asPlainText, withoutIcons } from '../foreign-text';
import { folderOf, openDocumentAt } from '../workspace-files';
import type { Follower } from './follower';
import type { Followers } from './followers';
import { refusalToSave } from './save';

const EXPLAIN_COMMAND = 'agentJson.explainUnsavedPrompt';
const SAVE_FILE_COMMAND = 'agentJson.savePromptFile';

/**
 * While this is set, Ctrl+S runs `EXPLAIN_COMMAND`. The editor would put the tab's whole URI before
 * any reason that the file system gave.
 */
const CUT_OFF_CONTEXT = 'agentJson.promptIsCutOff';

/** A warning for as long as the active tab cannot be saved, or looks saved while its file is not. */
export function registerSaveStatus(context: vscode.ExtensionContext, followers: Followers): void {
  const { commands, window, workspace } = vscode;
  const item = window.createStatusBarItem(
    'agentJson.promptSaved',
    vscode.StatusBarAlignment.Right,
    102,
  );
  item.name = 'Agent JSON Unsaved Prompt';
  item.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');

  const activeTab = (): Follower | undefined => {
    const uri = window.activeTextEditor?.document.uri;
    return uri?.scheme === PROMPT_SCHEME ? followers.get(uri) : undefined;
  };
  let wasCutOff = false;
  const update = (): void => {
    const tab = activeTab();
    const isCutOff = tab?.trouble !== undefined;
    if (isCutOff !== wasCutOff) {
      wasCutOff = isCutOff;
      void commands.executeCommand('setContext', CUT_OFF_CONTEXT, isCutOff);
    }
    const warning = tab && (cannotSave(tab) ?? unsavedFileWarning(tab));
    if (warning) {
      item.text = warning.title;
      item.tooltip = warning.tooltip;
      item.command = warning;
      item.show();
    } else {
      item.hide();
    }
  };

  context.subscriptions.push(
    item,
    followers.onDidChange(update),
    window.onDidChangeActiveTextEditor(update),
    workspace.onDidChangeTextDocument(update),
    commands.registerCommand(EXPLAIN_COMMAND, () => explain(followers, activeTab())),
    commands.registerCommand(SAVE_FILE_COMMAND, (file: vscode.Uri) => workspace.save(file)),
  );
}

/** A tab without a dot says that all is on disk, which is not so while its file has one. */
export function unsavedFileWarning({ uri, source }: Follower): vscode.Command | undefined {
  if (!source.document?.isDirty || openDocumentAt(uri)?.isDirty !== false) {
    return undefined;
  }
  return {
    title: `$(warning)\u00A0${withoutIcons(source.fileName)} is not saved`,
    tooltip: `What you save in this tab reaches the disk when ${source.fileName} is saved. Click to save it.`,
    command: SAVE_FILE_COMMAND,
    arguments: [source.uri],
  };
}

function cannotSave({ trouble }: Follower): vscode.Command | undefined {
  return trouble === undefined
    ? undefined
    : { title: '$(warning) Prompt cannot be saved', tooltip: trouble, command: EXPLAIN_COMMAND };
}

async function explain(followers: Followers, tab: Follower | undefined): Promise<void> {
  if (!tab) {
    return;
  }
  await tab.refresh();
  if (tab.trouble === undefined) {
    await vscode.workspace.save(tab.uri);
    return;
  }
  const choices = tab.isFileMissing ? ['Locate File…'] : [];
  if (await vscode.window.showErrorMessage(refusalToSave(tab.trouble), ...choices)) {
    await locateFile(followers, tab);
  }
}

async function locateFile(followers: Followers, { source }: Follower): Promise<void> {
  const [newUri] =
    (await vscode.window.showOpenDialog({
      title: asPlainText(`Where is ${source.fileName} now?`),
      defaultUri: vscode.workspace.getWorkspaceFolder(source.uri)?.uri ?? folderOf(source.uri),
    })) ?? [];
  if (newUri) {
    followers.followRename({ files: [{ oldUri: source.uri, newUri }] });
  }
}
