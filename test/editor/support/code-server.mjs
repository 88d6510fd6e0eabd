import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { toolFile, VSIX } from '../../../scripts/tools.mjs';

const SERVE_ARGS = [
  '--bind-addr=127.0.0.1:0',
  '--auth=none',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
];

/** Installs the packaged extension in `profile` and serves the editor on a loopback port. */
export async function startCodeServer(profile, { restricted, env: extraEnv, onCleanUp }) {
  // The launcher in bin/ splits arguments at spaces and takes whichever Node is on PATH.
  const node = toolFile('code-server', 'bin/node');
  const entry = toolFile('code-server', 'share/code-server/out/node/entry.js');
  const args = [entry, '--config', join(profile.home, 'config.yaml'), ...profile.args];
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: '{}',
    TMPDIR: profile.home,
    XDG_CONFIG_HOME: profile.home,
    XDG_DATA_HOME: profile.home,
    PORT: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
    OPENAI_API_KEY: undefined,
    OPENAI_BASE_URL: undefined,
    RETELL_API_KEY: undefined,
    DIALGEM_API_KEY: undefined,
    ...extraEnv,
  };
  await promisify(execFile)(node, [...args, '--install-extension', VSIX], { env });

  const trustArgs = restricted ? [] : ['--disable-workspace-trust'];
  const server = spawn(node, [...args, ...SERVE_ARGS, ...trustArgs], { env, detached: true });
  onCleanUp(() => killGroup(server));
  return listeningUrl(server);
}

function listeningUrl(server) {
  return new Promise((resolve, reject) => {
    let log = '';
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk) => {
        log += chunk;
        const url = /listening on (http:\/\/[\d.]+:\d+)\//.exec(log)?.[1];
        if (url) {
          resolve(url);
        }
      });
    }
    once(server, 'close').then(() => reject(new Error(`code-server stopped:\n${log}`)), reject);
  });
}

/** The extension hosts and language servers are in the server's process group. */
function killGroup(server) {
  try {
    process.kill(-server.pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') {
      throw error;
    }
  }
}
