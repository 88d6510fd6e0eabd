import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createProtocolConnection } from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

/** Our schemas, with the files that each is for. They refer to each other by name. */
const schemas = Object.entries({
  retell: ['*states.agent.json'],
  'flow-retell': ['*flow.agent.json'],
  flow: [],
}).map(([name, fileMatch]) => ({
  url: `file:///${name}.schema.json`,
  fileMatch,
  schema: JSON.parse(readFileSync(`schemas/${name}.schema.json`, 'utf8')),
}));

export const OURS = { script: 'dist/server.js' };
export const PEER = {
  script:
    'node_modules/vscode-langservers-extracted/lib/json-language-server/node/jsonServerMain.js',
  settings: {
    json: { validate: { enable: true }, schemas },
  },
};

/** Starts a server as an editor that pulls diagnostics does. */
export async function start({ script, settings }) {
  const child = spawn(process.execPath, [script, '--stdio'], {
    env: {},
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createProtocolConnection(child.stdout, child.stdin);
  connection.onRequest(() => null);
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    initializationOptions: { clientHasLensCommands: true },
    capabilities: {
      textDocument: { diagnostic: {} },
      workspace: { diagnostics: { refreshSupport: true } },
    },
  });
  await connection.sendNotification('initialized', {});
  if (settings) {
    await connection.sendNotification('workspace/didChangeConfiguration', { settings });
  }
  return {
    open(text, name = 'bench') {
      const kind = text.includes('"start_node_id"') ? 'flow' : 'states';
      return open(connection, text, `file:///${name}-${kind}.agent.json`);
    },
    megabytes: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    async stop() {
      connection.dispose();
      child.kill();
      await once(child, 'exit');
    },
  };
}

async function open(connection, text, uri) {
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'json', version: 1, text },
  });
  const original = TextDocument.create(uri, 'json', 1, text);
  const request = (method, params) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params });
  let version = 1;
  return {
    request,
    resolveLens: (lens) => connection.sendRequest('codeLens/resolve', lens),
    largestView: () => connection.sendRequest('agentJson/largestView', { uri }),
    /** The position at the end of the first `words` in the text as it was opened. */
    after(words) {
      if (!text.includes(words)) {
        throw new Error(`The agent lacks the words ${words}`);
      }
      return original.positionAt(text.indexOf(words) + words.length);
    },
    async findings() {
      const { items } = await request('diagnostic');
      if (!items.some(({ message }) => /number/.test(message))) {
        throw new Error('A server missed the planted mistake.');
      }
      return items;
    },
    insert: (position, newText) =>
      connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version: ++version },
        contentChanges: [{ range: { start: position, end: position }, text: newText }],
      }),
    close: () => connection.sendNotification('textDocument/didClose', { textDocument: { uri } }),
  };
}
