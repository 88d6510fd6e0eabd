#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { FileError } from '../core/api/files';
import { describeFileError } from '../disk/errors';
import { GitError } from '../disk/git';
import { description, version } from '../package.json';
import * as calls from './commands/calls';
import * as chat from './commands/chat';
import * as check from './commands/check';
import * as convert from './commands/convert';
import * as diff from './commands/diff';
import * as draft from './commands/draft';
import * as graph from './commands/graph';
import * as lsp from './commands/lsp';
import * as mcp from './commands/mcp';
import * as prompt from './commands/prompt';
import * as pull from './commands/pull';
import * as rename from './commands/rename';
import * as show from './commands/show';
import * as test from './commands/test';
import * as tokens from './commands/tokens';
import { EXIT_FINE, EXIT_USAGE, UsageError } from './failure';
import { onOutputError, printableLines, printProblem, printToStderr } from './terminal';

const COMMANDS = {
  'Check and inspect:': [check, tokens, show, graph, diff],
  'Change:': [prompt, rename, convert],
  'Run and test:': [chat, test, draft],
  'Learn from production:': [calls, pull],
  'Serve an editor or an assistant:': [lsp, mcp],
};

const program = new Command('agent-json')
  .description(description)
  .version(version)
  .exitOverride()
  // A mistake may quote a file's name, which the shell has put in the place of a pattern.
  .configureOutput({ outputError: (text) => printToStderr(printableLines(text)) });
for (const [heading, commands] of Object.entries(COMMANDS)) {
  program.commandsGroup(heading);
  commands.forEach((command) => command.register(program));
}
program.commandsGroup('Help:').helpCommand(true);

onOutputError((error) => {
  // A reader such as `head` may stop listening. That is no failure of ours.
  if (error.code !== 'EPIPE') {
    printProblem(`The output is incomplete. ${describeFileError(error, 'write')}`);
    process.exitCode = EXIT_USAGE;
  }
  process.exit();
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === EXIT_FINE ? EXIT_FINE : EXIT_USAGE;
  } else if (
    error instanceof UsageError ||
    error instanceof FileError ||
    error instanceof GitError
  ) {
    printProblem(error.message);
    process.exitCode = EXIT_USAGE;
  } else {
    throw error;
  }
});
