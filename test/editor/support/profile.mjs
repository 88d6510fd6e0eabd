import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The extension through which tests reach the editor's API. */
export const DRIVER = fileURLToPath(new URL('driver', import.meta.url));

/** They keep the editor off the network, and its own pop-ups and animations out of the way. */
export const BASE_SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  // Each server that a test starts would bring a notification.
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'workbench.colorTheme': 'Dark Modern',
  // A test must not start at the cursor that another left in a file of the same name.
  'workbench.editor.restoreViewState': false,
  'workbench.enableExperiments': false,
  // A webview takes the focus late, which would close the palette.
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** A temporary home for one editor: its settings, its extensions and an empty workspace. */
export function createProfile() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'agent-json-')));
  const [userData, extensions, workspace] = ['data', 'extensions', 'workspace'].map((name) =>
    join(home, name),
  );
  mkdirSync(workspace);
  mkdirSync(join(userData, 'User'), { recursive: true });
  writeFileSync(join(userData, 'User', 'settings.json'), JSON.stringify(BASE_SETTINGS));
  return {
    home,
    userData,
    extensions,
    workspace,
    args: ['--user-data-dir', userData, '--extensions-dir', extensions],
    remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }),
  };
}
