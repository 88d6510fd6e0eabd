import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { ROOT, runProgram, VSIX } from '../../../scripts/tools.mjs';
import { createProfile, DRIVER } from './profile.mjs';
import { startSession, STEP_TIMEOUT } from './session.mjs';

const RUNNER = fileURLToPath(new URL('mocha-runner.cjs', import.meta.url));
const BUNDLES = join(ROOT, '.vscode-test', 'host');
const RUN_TIMEOUT = 15 * STEP_TIMEOUT;

/** Runs Mocha files inside an editor that has the .vsix installed. Resolves to whether they pass. */
export async function runHostTests(sources, grep) {
  const files = await bundle(sources);
  const env = { AGENT_JSON_HOST_TESTS: JSON.stringify({ files, grep, timeout: 2 * STEP_TIMEOUT }) };
  const desktop = process.env.AGENT_JSON_VSCODE ?? installedDesktop();
  console.log(`Extension-host tests in ${desktop ? `VS Code (${desktop})` : 'code-server'}`);
  return desktop ? runOnDesktop(desktop, env) : runInCodeServer(env);
}

async function bundle(sources) {
  await build({
    entryPoints: sources,
    outdir: BUNDLES,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['vscode', 'mocha'],
  });
  return sources.map((source) => join(BUNDLES, `${basename(source, '.ts')}.cjs`));
}

function installedDesktop() {
  const candidates = {
    darwin: ['/Applications/Visual Studio Code.app/Contents/MacOS/Code'],
    linux: process.env.DISPLAY ? ['/usr/share/code/code'] : [],
    win32: [`${process.env.LOCALAPPDATA}\\Programs\\Microsoft VS Code\\Code.exe`],
  };
  return candidates[process.platform]?.find(existsSync);
}

/** `desktop` is an executable, or a version to download, such as `stable`. */
async function runOnDesktop(desktop, env) {
  const electron = await import('@vscode/test-electron');
  const executable = /[\\/]/.test(desktop)
    ? desktop
    : await electron.downloadAndUnzipVSCode(desktop);
  const profile = createProfile();
  try {
    const cli = electron.resolveCliPathFromVSCodeExecutablePath(executable);
    runProgram(cli, [...profile.args, '--install-extension', VSIX]);
    await electron.runTests({
      vscodeExecutablePath: executable,
      extensionDevelopmentPath: DRIVER,
      extensionTestsPath: RUNNER,
      extensionTestsEnv: env,
      launchArgs: [profile.workspace, ...profile.args],
    });
    return true;
  } catch (error) {
    console.error(error.message);
    return false;
  } finally {
    profile.remove();
  }
}

async function runInCodeServer(env) {
  const { url, page, workspace, stop } = await startSession({ prepare: () => env });
  try {
    const remote = (path) => `vscode-remote://${new URL(url).host}${path}`;
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', remote(DRIVER)],
      ['extensionTestsPath', remote(RUNNER)],
      ['logLevel', 'error'],
    ]);
    let isRunning = true;
    // These are the hooks that VS Code's own web tests use.
    await page.exposeFunction(
      'codeAutomationLog',
      (_level, args) => isRunning && console.log(...args),
    );
    await page.addInitScript('window.codeAutomationExit = (code) => (window.exit = { code })');
    await page.goto(`${url}/?${new URLSearchParams({ folder: workspace, payload })}`);
    await page.waitForFunction('window.exit', null, { timeout: RUN_TIMEOUT, polling: 100 });
    // Errors from here on are those of closing down.
    isRunning = false;
    const passed = (await page.evaluate('window.exit.code')) === 0;
    if (!passed) {
      await page.screenshot({ path: join(ROOT, 'test-results', 'host.png') });
    }
    return passed;
  } finally {
    await stop();
  }
}
