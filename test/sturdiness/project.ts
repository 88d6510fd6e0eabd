import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { startModelServer } from '../support/model-server';

export const AGENT = 'a.agent.json';
export const TESTS = 'a.agent.test.json';
export const RECORDING = 'a.agent.recording.json';
export const CONFIG = 'agent-json.config.json';
export const MOCKS = 'mocks.json';

/** The options that lead a command to a model which gives these replies. */
export async function modelOptions(reply) {
  const server = await startModelServer(reply);
  onTestFinished(() => server.close());
  return ['--base-url', server.url, '--model', 'test-model'];
}

/** The values of a sample's files by their names, with a recording that has just been made. */
export async function recordedProject({ agent, tests, mocks, reply }) {
  const files = { [AGENT]: agent, [TESTS]: tests, [MOCKS]: mocks };
  const cwd = folderWith(Object.fromEntries(asTexts(files)));
  await runCli(['test', '--record', ...(await modelOptions(reply))], { cwd });
  return { ...files, [RECORDING]: JSON.parse(readFileSync(join(cwd, RECORDING), 'utf8')) };
}

export function asTexts(files, write = (value) => JSON.stringify(value, null, 2)) {
  return Object.entries(files).map(([name, value]) => [name, write(value)]);
}
