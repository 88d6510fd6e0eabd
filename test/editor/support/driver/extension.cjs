const { connect } = require('node:net');
const { createInterface } = require('node:readline');
const { runInThisContext } = require('node:vm');
const vscode = require('vscode');
const { MemoryFiles } = require('./memory-files.cjs');

/** Runs each function that the test process sends, and answers with its result. */
exports.activate = () => {
  const address = process.env.AGENT_JSON_DRIVER_SOCKET;
  if (!address) {
    return;
  }
  vscode.workspace.registerFileSystemProvider('memory', new MemoryFiles(), {
    isCaseSensitive: true,
  });
  const socket = connect(address);
  const answer = (message) => socket.write(`${JSON.stringify(message)}\n`);

  createInterface({ input: socket }).on('line', async (line) => {
    const { id, source, args } = JSON.parse(line);
    try {
      // A round trip to the window, so that this host has heard of the last key press.
      await vscode.commands.executeCommand('noop');
      answer({ id, result: await runInThisContext(`(${source})`)(vscode, ...args) });
    } catch (error) {
      answer({ id, error: String(error?.stack ?? error) });
    }
  });
};
