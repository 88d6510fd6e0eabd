// These are sent to the extension host as source text, so each must stand alone.

export function executeCommand(vscode, id, ...args) {
  return vscode.commands.executeCommand(id, ...args);
}

export function folderCount(vscode) {
  return vscode.workspace.workspaceFolders?.length ?? 0;
}

export async function openFile(vscode, path) {
  await vscode.window.showTextDocument(vscode.Uri.file(path), { preview: false });
}

export async function replaceText(vscode, path, text) {
  const document = await vscode.workspace.openTextDocument(path);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  await vscode.workspace.applyEdit(edit);
}

export async function moveCursor(vscode, { line, column, text }) {
  const { document, viewColumn } = vscode.window.activeTextEditor;
  const findText = () => {
    const start = document.getText().indexOf(text.replace('$0', ''));
    if (start < 0) {
      throw new Error(`${document.fileName} does not contain ${text}`);
    }
    return document.positionAt(start + Math.max(0, text.indexOf('$0')));
  };
  const position = text === undefined ? new vscode.Position(line - 1, column - 1) : findText();
  const selection = new vscode.Range(position, position);
  await vscode.window.showTextDocument(document, { viewColumn, selection });
}

/** The built-in service's problems have their message in place of a code. */
export function problems(vscode, name) {
  return vscode.languages
    .getDiagnostics()
    .filter(([uri]) => uri.path.endsWith(name))
    .flatMap(([, diagnostics]) => diagnostics)
    .map(({ severity, source, code, message }) => {
      return `${vscode.DiagnosticSeverity[severity]} ${source === 'agent-json' ? code : message}`;
    })
    .sort();
}

export async function updateSettings(vscode, settings) {
  for (const [key, value] of Object.entries(settings)) {
    await vscode.workspace.getConfiguration().update(key, value, true);
  }
}

/** Restores `keys`, and whatever the extension has stored in the user's settings. */
export async function restoreSettings(vscode, keys, baseSettings) {
  const { contributes } =
    vscode.extensions.getExtension('agent-json.agent-json')?.packageJSON ?? {};
  const ownKeys = [contributes?.configuration ?? []]
    .flat()
    .flatMap((section) => Object.keys(section.properties));
  const settings = vscode.workspace.getConfiguration();
  for (const key of new Set([...keys, ...ownKeys])) {
    if (settings.inspect(key)?.globalValue !== baseSettings[key]) {
      await settings.update(key, baseSettings[key], true);
    }
  }
}

export async function closeEverything(vscode) {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  for (let left = tabs.length; left > 0; left--) {
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  for (const command of [
    'workbench.action.closeQuickOpen',
    'workbench.action.closeAllGroups',
    'workbench.action.closePanel',
    'workbench.action.closeSidebar',
    'notifications.clearAll',
  ]) {
    await vscode.commands.executeCommand(command);
  }
}
