import { spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CLI } from './cli';
import { textOf } from './marked';

/** What nearly every editor can do. A test takes one away by setting it to `undefined`. */
const USUAL_ABILITIES = {
  codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
  documentSymbol: { hierarchicalDocumentSymbolSupport: true },
};

/** Starts `agent-json lsp --stdio` as any editor would. It stops when the test ends. */
export async function startLanguageServer(initialize = {}) {
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const published = new Map();
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    published.set(uri, diagnostics);
  });
  connection.listen();
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });

  const { capabilities } = await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: null,
    ...initialize,
    capabilities: {
      ...initialize.capabilities,
      textDocument: { ...USUAL_ABILITIES, ...initialize.capabilities?.textDocument },
    },
  });
  await connection.sendNotification('initialized', {});

  /** Opens a document. Requests are made at its `$0`, if it has one. */
  async function open(source, uri = 'file:///project/test.agent.json', languageId = 'json') {
    const marked = textOf(source);
    const document = TextDocument.create(uri, languageId, 1, marked.replace('$0', ''));
    const position = document.positionAt(marked.indexOf('$0'));
    await connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId, version: 1, text: document.getText() },
    });
    return {
      uri,
      text: (range = undefined) => document.getText(range),
      edited: (edits) => TextDocument.applyEdits(document, edits),
      published: () => published.get(uri),
      request: (method, params = {}) =>
        connection.sendRequest(`textDocument/${method}`, {
          textDocument: { uri },
          position,
          ...params,
        }),
      replace(before, after) {
        const start = document.getText().indexOf(before);
        const range = {
          start: document.positionAt(start),
          end: document.positionAt(start + before.length),
        };
        const contentChanges = [{ range, text: after }];
        TextDocument.update(document, contentChanges, document.version + 1);
        const textDocument = { uri, version: document.version };
        return connection.sendNotification('textDocument/didChange', {
          textDocument,
          contentChanges,
        });
      },
      close: () => connection.sendNotification('textDocument/didClose', { textDocument: { uri } }),
    };
  }

  return { connection, capabilities, open };
}
