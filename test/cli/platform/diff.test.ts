import { expect, test } from 'vitest';
import { folderWith, runCli } from '../../support/cli';
import {
  dialgemAgent,
  dialgemFlow,
  retellAgent,
  retellFlow,
} from '../../support/platform/accounts';
import { startPlatform } from '../../support/platform/server';

async function account(name, stored, files = {}) {
  const platform = await startPlatform(name, { agents: [stored] });
  const cwd = folderWith(files);
  return {
    platform,
    run: (args, env = {}) => runCli(args, { cwd, env: { ...platform.env, ...env } }),
  };
}

test.each([
  ['retell', retellAgent, 'Retell (version 3, a draft)'],
  ['retell', retellFlow, 'Retell (version 3, a draft)'],
  ['dialgem', dialgemAgent, 'Dialgem (version 0, a draft, live for unpinned calls)'],
  ['dialgem', dialgemFlow, 'Dialgem (version 0, a draft, live for unpinned calls)'],
])('a file just pulled shows no change (%s, %#)', async (name, agentOf, version) => {
  const { run } = await account(name, agentOf('agent_1', 'Desk'));
  await run(['pull', 'agent_1', '--out', 'a.json']);
  // With both keys set, the file's format chooses.
  const other = { [name === 'retell' ? 'DIALGEM_API_KEY' : 'RETELL_API_KEY']: 'another' };
  expect(await run(['diff', 'a.json', '--remote', '--exit-code'], other)).toEqual({
    code: 0,
    stdout: 'No changes.\n',
    stderr: `agent-json: Compared with ${version}.\n`,
  });
});

test('shows what was changed in the dashboard, in each format and without its keys', async () => {
  const stored = retellAgent('agent_1', 'Desk');
  const { run } = await account('retell', stored);
  await run(['pull', 'agent_1', '--out', 'a.json']);
  const [llm] = stored.engines;
  llm.states[1].state_prompt = 'Seat up to eight. Say not-a-real-key-1234.';
  llm.general_tools[0].headers = { Authorization: 'Bearer not-a-real-key-1234' };

  const diff = (format) => run(['diff', 'a.json', '--remote', '--exit-code', '--format', format]);
  const [text, json, markdown] = [await diff('text'), await diff('json'), await diff('markdown')];
  expect(text.code).toBe(1);
  expect(text.stdout).toMatch(/^a.json → Retell \(version 3, a draft\)\n[^]*\[-six.*\{\+eight/);
  expect(JSON.parse(json.stdout).changes).toContainEqual(
    expect.objectContaining({ kind: 'prompt-changed', state: 'book', file: 'a.json' }),
  );
  expect(markdown.stdout).toContain('eight');
  expect(text.stdout + json.stdout + markdown.stdout).not.toContain('not-a-real-key');
});

test('needs --agent for an export with an empty id', async () => {
  const stored = retellAgent('agent_1', 'Desk');
  const exported = { ...stored.agent, agent_id: '', retellLlmData: stored.engines[0] };
  const { run, platform } = await account('retell', stored, { 'a.json': exported });
  expect((await run(['diff', 'a.json', '--remote'])).stderr).toContain('Give its id with --agent.');
  expect((await run(['diff', 'a.json', '--remote', '--agent', '..'])).stderr).toContain(
    'not an agent',
  );
  expect((await run(['diff', 'a.json', 'a.json', '--agent', 'x'])).stderr).toContain(
    'needs --remote',
  );
  expect(platform.requests).toEqual([]);
  expect((await run(['diff', 'a.json', '--remote', '--agent', 'agent_1'])).stdout).toBe(
    'No changes.\n',
  );
});

test("says that a saved reply of Dialgem's has no functions to compare, and finds no change", async () => {
  const stored = dialgemAgent('agent_1', 'Desk');
  const { run } = await account('dialgem', stored, { 'a.json': stored.agent });
  const { stdout } = await run(['diff', 'a.json', '--remote', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({
    changes: [],
    notes: [{ message: expect.stringContaining('2 general functions could not be compared') }],
  });
});
