// Opens examples/ in an editor that has the packaged extension, in a profile of its own.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findOnPath, ROOT, runProgram, VSIX } from './tools.mjs';

const EDITORS = ['code', 'code-insiders', 'codium', 'cursor', 'code-server'];
const EXAMPLES = join(ROOT, 'examples');
const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};
const HOW_TO_INSTALL = `To use the extension in your own editor, run "Extensions: Install from VSIX..." there and choose
  ${VSIX}`;

const editor = EDITORS.map((name) => ({ name, path: findOnPath(name) })).find(
  ({ path }) => path && !isRemoteControl(path),
);

if (editor) {
  try {
    openExamples(editor);
  } catch (error) {
    console.error(`\n${editor.name} failed: ${error.message}\n${HOW_TO_INSTALL}`);
    process.exitCode = 1;
  }
} else {
  checkExamples();
}

/**
 * Over SSH, in a container and in WSL, `code` only passes commands to an editor elsewhere. It
 * ignores the profile's folders, so it would install the extension among the person's own.
 */
function isRemoteControl(path) {
  const isWindowsProgramInWsl = process.env.WSL_DISTRO_NAME && path.startsWith('/mnt/');
  return path.includes('/remote-cli/') || isWindowsProgramInWsl;
}

function openExamples({ name, path }) {
  // A new profile each time: with a used one, a window that is still open would keep the old build.
  const profile = mkdtempSync(join(tmpdir(), 'agent-json-'));
  const userData = join(profile, 'data');
  mkdirSync(join(userData, 'User'), { recursive: true });
  writeFileSync(join(userData, 'User', 'settings.json'), JSON.stringify(SETTINGS));
  const folders = ['--user-data-dir', userData, '--extensions-dir', join(profile, 'extensions')];

  console.log(`Opening the examples in ${name}, with a temporary profile in ${profile}`);
  if (name === 'code-server') {
    serveExamples(path, profile, folders);
  } else {
    runProgram(path, [...folders, '--install-extension', VSIX]);
    runProgram(path, [...folders, '--disable-workspace-trust', '--new-window', EXAMPLES]);
  }
}

function serveExamples(path, profile, folders) {
  // The editor includes a terminal, which other users of this machine must not reach.
  const password = randomBytes(12).toString('hex');
  const config = join(profile, 'config.yaml');
  writeFileSync(config, `bind-addr: 127.0.0.1:0\nauth: password\npassword: "${password}"\n`);
  const args = [...folders, '--config', config];
  const env = {
    ...process.env,
    XDG_DATA_HOME: profile,
    PASSWORD: undefined,
    HASHED_PASSWORD: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  const flags = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust'];

  runProgram(path, [...args, '--install-extension', VSIX], { env });
  console.log(`\nOpen the address below and enter the password ${password}. Ctrl+C stops it.\n`);
  runProgram(path, [...args, ...flags, '--open', EXAMPLES], { env });
}

function checkExamples() {
  console.log(`No editor to start (${EDITORS.join(', ')}), so this checks the examples here.`);
  console.log('One of them has mistakes on purpose.\n');
  const { status } = spawnSync(process.execPath, ['dist/cli.js', 'check', 'examples'], {
    cwd: ROOT,
    stdio: 'inherit',
  });
  console.log(`\n${HOW_TO_INSTALL}`);
  // Status 1 stands for findings, which are expected.
  process.exitCode = status === 0 || status === 1 ? 0 : 1;
}
