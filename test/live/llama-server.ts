import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findOnPath, toolFile } from '../../scripts/tools.mjs';

export const CONTEXT_TOKENS = 2048;
const MAX_REPLY_TOKENS = 80;

/** Serves the model that AGENT_JSON_GGUF names. llama.cpp's own LLAMA_ARG_* variables apply. */
export async function startLlamaServer(key) {
  const model = process.env.AGENT_JSON_GGUF;
  if (!model) {
    throw new Error('Set AGENT_JSON_GGUF to a model that can call tools. See CONTRIBUTING.md.');
  }
  const server = spawn(findOnPath('llama-server') ?? toolFile('llama.cpp', 'bin/llama-server'), [
    ...['--model', model, '--api-key', key, '--host', '127.0.0.1', '--port', '0'],
    ...['--ctx-size', `${CONTEXT_TOKENS}`, '--n-predict', `${MAX_REPLY_TOKENS}`, '--parallel', '1'],
    ...['--jinja', '--no-webui', '--offline'],
  ]);
  const stop = () => server.kill('SIGKILL');
  process.once('exit', stop);
  return { url: `${await listeningUrl(server)}/v1`, stop };
}

function listeningUrl(server) {
  return new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (chunk) => {
      log += chunk;
      const url = /listening on (http:\S+)\s/.exec(log)?.[1];
      if (url) {
        resolve(url);
      }
    });
    once(server, 'close').then(() => reject(new Error(`llama-server stopped:\n${log}`)), reject);
  });
}
