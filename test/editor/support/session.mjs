import { chromium } from 'playwright-core';
import { findOnPath } from '../../../scripts/tools.mjs';
import { startCodeServer } from './code-server.mjs';
import { createProfile } from './profile.mjs';

/** How long one step may take on a slow, busy machine. */
export const STEP_TIMEOUT = 60_000;

const BROWSERS = ['google-chrome', 'chromium', 'chromium-browser'];
const BROWSER_ARGS = [
  '--disable-gpu',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Starts code-server and a browser with a blank page. Both end with `stop`, or with this process.
 * `prepare` gets the profile before the editor does, and may return environment variables for it.
 */
export async function startSession({ restricted = false, prepare } = {}) {
  const profile = createProfile();
  const cleanUps = [profile.remove];
  const onCleanUp = (step) => cleanUps.unshift(step);
  const cleanUp = () => cleanUps.splice(0).forEach((step) => step());

  const launching = launchBrowser();
  const stop = async () => {
    cleanUp();
    await launching.then(
      (browser) => browser.close(),
      () => {},
    );
    process.off('exit', cleanUp);
    SIGNALS.forEach((signal) => process.off(signal, stopAndRaise));
  };
  // Vitest disables process.exit in its workers, so the signal itself has to end the process.
  const stopAndRaise = (signal) => stop().finally(() => process.kill(process.pid, signal));
  process.once('exit', cleanUp);
  SIGNALS.forEach((signal) => process.on(signal, stopAndRaise));

  try {
    const env = prepare?.(profile, onCleanUp);
    const [url, page] = await Promise.all([
      startCodeServer(profile, { restricted, env, onCleanUp }),
      launching.then(openPage),
    ]);
    return { url, page, workspace: profile.workspace, userData: profile.userData, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function launchBrowser() {
  const executablePath = process.env.AGENT_JSON_BROWSER ?? BROWSERS.map(findOnPath).find(Boolean);
  if (!executablePath) {
    throw new Error('Install Chromium or Chrome, or set AGENT_JSON_BROWSER to its executable.');
  }
  return chromium.launch({
    executablePath,
    args: BROWSER_ARGS,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
}

async function openPage(browser) {
  const page = await browser.newPage({
    viewport: { width: 1400, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(STEP_TIMEOUT);
  return page;
}
