import { name, version } from '../package.json';
import { INSTRUCTIONS } from './instructions';
import { projectHere, type ModelFor } from './project';
import { McpServer, serveStdio } from './sdk';
import { calls } from './tools/calls';
import { check } from './tools/check';
import { convert } from './tools/convert';
import { diff } from './tools/diff';
import { outline } from './tools/outline';
import { editPrompt, getPrompt } from './tools/prompts';
import { refactor } from './tools/refactor';
import { rename } from './tools/rename';
import { liveTest, replayTest } from './tools/test';

/** Serves the agents below `root` over stdio, until stdin ends. Without `modelFor`, no model is asked. */
export function serve(root: string, modelFor?: ModelFor): void {
  // Relative paths, and git, then start at the root.
  process.chdir(root);
  const project = projectHere();
  const test = modelFor ? liveTest(modelFor) : replayTest;
  const tools = [
    check,
    outline,
    getPrompt,
    editPrompt,
    rename,
    refactor,
    diff,
    test,
    calls,
    convert,
  ];
  serveStdio(() => {
    const server = new McpServer({ name, version }, { instructions: INSTRUCTIONS });
    tools.forEach((register) => register(server, project));
    return server;
  });
}
