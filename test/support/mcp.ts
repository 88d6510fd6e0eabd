import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { CLI } from './cli';

export const EXAMPLES = resolve(import.meta.dirname, '../../examples');

/** The SDK's client, talking to `agent-json mcp` until the test ends. */
export async function connect(root, { flags = [], env = {}, program = [CLI, 'mcp'] } = {}) {
  const client = new Client({ name: 'test', version: '1' });
  // A line on stdout that is no message arrives here.
  const faults = [];
  client.onerror = (error) => faults.push(error);
  const args = [...program, root, ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  onTestFinished(async () => {
    await client.close();
    expect(faults).toEqual([]);
  });
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content.map(({ text }) => text).join('\n'), isError: isError === true };
  };
  const expecting = (isError) => async (name, input) => {
    const result = await call(name, input);
    expect(result.isError, result.text).toBe(isError);
    return result.text;
  };
  return { client, ask: expecting(false), refusal: expecting(true) };
}

/** The texts of the examples whose names start with one of `stems`. */
export function examples(...stems) {
  const names = readdirSync(EXAMPLES).filter((name) => stems.some((stem) => name.startsWith(stem)));
  return Object.fromEntries(
    names.map((name) => [name, readFileSync(join(EXAMPLES, name), 'utf8')]),
  );
}

/** Each file below the folder, with its text. */
export function contentsOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}
