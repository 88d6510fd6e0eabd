import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LosslessNumber } from 'lossless-json';
import { describe, expect, test } from 'vitest';
import { folderWith, runCli } from '../../support/cli';
import {
  dialgemAgent,
  dialgemFlow,
  retellAgent,
  retellCustomLlm,
  retellFlow,
} from '../../support/platform/accounts';
import { FAULTS, KEY, startPlatform } from '../../support/platform/server';

async function account(name, agents, files = {}) {
  const platform = await startPlatform(name, { agents });
  const cwd = folderWith(files);
  return {
    platform,
    cwd,
    run: (args, env = {}) => runCli(args, { cwd, env: { ...platform.env, ...env } }),
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
  };
}

const everyKind = () => [
  retellAgent('agent_1', 'Front desk'),
  retellFlow('agent_2', 'Orders'),
  retellCustomLlm('agent_3', 'Own model'),
  { ...retellAgent('agent_4', 'Web chat'), channel: 'chat' },
  retellAgent('agent_5', 'After\u001B[2J hours', { states: null, starting_state: null }),
];

function reversed(value) {
  if (Array.isArray(value)) {
    return value.map(reversed);
  }
  const isObject = value?.constructor === Object;
  const entries = isObject ? Object.entries(value).reverse() : [];
  return isObject ? Object.fromEntries(entries.map(([k, v]) => [k, reversed(v)])) : value;
}

describe('the list', () => {
  test('has the agents of every page, and marks the multi-prompt ones', async () => {
    const { run } = await account('retell', everyKind());
    expect(await run(['pull'])).toEqual({
      code: 0,
      stderr: '',
      stdout: [
        'Id       Kind                Name',
        'agent_5  single prompt       After\\u001b[2J hours',
        'agent_1  multi-prompt        Front desk',
        'agent_2  conversation flow   Orders',
        'agent_3  custom LLM          Own model',
        'agent_4  multi-prompt, chat  Web chat',
        '',
        '5 agents, 2 multi-prompt.',
        '',
      ].join('\n'),
    });
  });

  test('names an agent that cannot be read, and lists it all the same', async () => {
    const { run, platform } = await account('retell', everyKind().slice(0, 2));
    platform.fail(/get-retell-llm/, FAULTS.status(403));
    const { code, stdout, stderr } = await run(['pull', '--format', 'json']);
    const reason = `${platform.url} denied access (HTTP 403). Check what the API key may use. It said: No.`;
    expect(JSON.parse(stdout)).toEqual({
      platform: 'retell',
      agents: [
        { id: 'agent_1', name: 'Front desk', kind: 'unknown', channel: 'voice', reason },
        { id: 'agent_2', name: 'Orders', kind: 'flow', channel: 'voice' },
      ],
    });
    expect({ code, stderr }).toEqual({ code: 2, stderr: `agent-json: agent_1: ${reason}\n` });
  });

  test('of Dialgem takes one request, and --platform chooses between two keys', async () => {
    const { run, platform } = await account('dialgem', [dialgemAgent('agent_1', 'Desk')]);
    const both = { RETELL_API_KEY: 'another' };
    expect(await run(['pull'], both)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--platform'),
    });
    const { stdout } = await run(['pull', '--platform', 'dialgem'], both);
    expect(stdout).toContain('agent_1  multi-prompt  Desk');
    expect(platform.requests).toEqual(['GET /v1/agents']);
  });
});

test("asks for an agent whose row of Dialgem's has no type, and counts those it cannot tell", async () => {
  const agents = [
    dialgemAgent('agent_1', 'Desk'),
    dialgemAgent('agent_2', 'New', { agent_type: 'new' }),
  ];
  const { run, platform } = await account('dialgem', agents);
  platform.fail(/agents$/, FAULTS.reply(agents.map(({ agent: { id, name } }) => ({ id, name }))));
  expect((await run(['pull'])).stdout).toContain('2 agents, 1 multi-prompt, 1 of unknown kind.');
});

describe('one agent', () => {
  test('is an export at the version of the engine that it names, with all its digits', async () => {
    const unknown = {
      ticket: 12345678901234567890n,
      ratio: new LosslessNumber('0.12345678901234567891'),
    };
    const stored = retellAgent('agent_1', 'Front desk', unknown, { new_setting: [1] });
    stored.engines.push({ ...stored.engines[0], version: 4, general_prompt: 'Too new.' });
    const { run, read } = await account('retell', [stored]);

    expect(await run(['pull', 'agent_1', '--out', 'desk.json'])).toEqual({
      code: 0,
      stdout: 'Wrote desk.json  "Front desk" (multi-prompt), version 3, a draft\n',
      stderr: '',
    });
    expect(JSON.parse(read('desk.json'))).toMatchObject({
      agent_id: 'agent_1',
      new_setting: [1],
      retellLlmData: { general_prompt: 'You answer for a bistro.' },
    });
    expect(read('desk.json')).toMatch(
      /"ratio": 0.12345678901234567891,[^]*"ticket": 12345678901234567890,/,
    );
    expect(await run(['check', 'desk.json'])).toMatchObject({ code: 0 });
  });

  test.each([
    ['retell', retellAgent, { last_modification_timestamp: 2, assigned_tags: ['prod'] }],
    ['dialgem', dialgemAgent, { call_count: 8, webhook_signing_secret: 'rotated-secret-2' }],
  ])('has the same bytes in any key order, and after use, on %s', async (name, agentOf, later) => {
    const agents = [agentOf('agent_1', 'Desk')];
    const { run } = await account(name, agents);
    const first = await run(['pull', 'agent_1']);
    agents[0] = reversed({ ...agents[0], agent: { ...agents[0].agent, ...later } });
    expect(first.stdout).toMatch(/^\{\n {2}"agent_id": "agent_1",\n/);
    expect((await run(['pull', 'agent_1'])).stdout).toBe(first.stdout);
  });

  test("keeps the author's order of a schema's properties, at any depth", async () => {
    const string = { description: 'Any.', type: 'string' };
    const nested = { properties: { zip: string, city: string }, type: 'object' };
    const parameters = {
      type: 'object',
      properties: { why: string, properties: nested, name: string },
    };
    const tool = { type: 'custom', name: 'book', url: 'https://example.com', parameters };
    const { run } = await account('retell', [
      retellAgent('agent_1', 'Desk', { general_tools: [tool] }),
    ]);
    const [pulled] = JSON.parse((await run(['pull', 'agent_1'])).stdout).retellLlmData
      .general_tools;
    const { properties } = pulled.parameters;
    expect(Object.keys(properties)).toEqual(['why', 'properties', 'name']);
    expect(Object.keys(properties.properties)).toEqual(['type', 'properties']);
    expect(Object.keys(properties.properties.properties)).toEqual(['zip', 'city']);
  });

  test("of Dialgem has its general functions in order, and not the platform's secret", async () => {
    const { run } = await account('dialgem', [dialgemAgent('agent_1', 'Desk')]);
    const { stdout, stderr } = await run(['pull', 'agent_1']);
    expect(JSON.parse(stdout).general_tools).toEqual([
      { name: 'menu', kind: 'custom', url: 'https://example.com' },
      { name: 'hang_up', kind: 'end_call' },
    ]);
    expect(stdout).not.toMatch(/secret|call_count|created_at/);
    expect(stderr).toBe(
      'agent-json: Pulled "Desk" (multi-prompt), version 0, a draft, live for unpinned calls.\n',
    );
  });

  test('replaces no file without --force', async () => {
    const { run, read } = await account('retell', everyKind(), { 'a.json': 'mine' });
    const args = ['pull', 'agent_2', '--out', 'a.json'];
    expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
    expect(read('a.json')).toBe('mine');
    await run([...args, '--force']);
    expect(JSON.parse(read('a.json')).conversationFlow.start_node_id).toBe('bye');
  });

  test("keeps the user's own keys, and warns of them", async () => {
    const headers = { Authorization: 'Bearer not-a-real-key-1234' };
    const tool = { type: 'custom', name: 'menu', url: 'https://example.com', headers };
    const published = { is_published: true };
    const stored = retellAgent('agent_1', 'Desk', { general_tools: [tool] }, published);
    const { run, read } = await account('retell', [stored]);
    const { code, stdout, stderr } = await run([
      'pull',
      'agent_1',
      '--out',
      'a.json',
      '--format',
      'json',
    ]);
    expect(read('a.json')).toContain(headers.Authorization);
    expect(JSON.parse(stdout).agents).toMatchObject([
      { outcome: 'written', file: 'a.json', version: 3, draft: false, secrets: 1 },
    ]);
    expect(stderr).toContain("a.json: The agent's tools or settings hold 1 key in plain text.");
    expect(code).toBe(0);
  });

  test('may be a chat agent, but has no file if its LLM is custom', async () => {
    const { run } = await account('retell', everyKind());
    expect(JSON.parse((await run(['pull', 'agent_4'])).stdout).agent_name).toBe('Web chat');
    const custom = await run(['pull', 'agent_3']);
    expect(custom).toMatchObject({ code: 2, stdout: '' });
    expect(custom.stderr).toContain('"Own model" uses a custom LLM');
  });

  test('that only its name can tell from other JSON comes with a warning', async () => {
    const single = dialgemAgent('agent_1', 'Desk', { agent_type: 'llm', states: [] });
    const { run } = await account('dialgem', [single]);
    expect((await run(['pull', 'agent_1', '--out', 'a.json'])).stderr).toContain('.agent.json');
    expect((await run(['pull', 'agent_1', '--out', 'a.agent.json'])).stderr).toBe('');
  });
});

describe('--all', () => {
  test('goes on past a failing agent, and keeps names and edited files on the next run', async () => {
    const agents = everyKind();
    const { run, read, cwd, platform } = await account('retell', agents);
    const outcomes = async (...flags) => {
      const { code, stdout } = await run([
        'pull',
        '--all',
        '--out',
        'a/b',
        '--format',
        'json',
        ...flags,
      ]);
      const rows = JSON.parse(stdout).agents.toSorted((a, b) => a.id.localeCompare(b.id));
      return [code, ...rows.map(({ outcome }) => outcome)];
    };
    platform.fail(/get-conversation-flow/, FAULTS.status(422), 1);
    expect(await outcomes()).toEqual([2, 'written', 'failed', 'skipped', 'written', 'written']);

    const desk = 'a/b/front-desk--agent_1.agent.json';
    writeFileSync(join(cwd, desk), 'mine');
    const chat = 'a/b/web-chat--agent_4.agent.json';
    writeFileSync(join(cwd, chat), `\uFEFF${read(chat).replaceAll('\n', '\r\n')}`);
    agents[0].agent.agent_name = 'Reception';
    expect(await outcomes()).toEqual([2, 'kept', 'written', 'skipped', 'unchanged', 'unchanged']);
    expect(read(desk)).toBe('mine');

    expect(await outcomes('--force')).toEqual([
      0,
      'written',
      'unchanged',
      'skipped',
      'unchanged',
      'unchanged',
    ]);
    expect(readdirSync(join(cwd, 'a/b'))).toEqual([
      'after-2j-hours--agent_5.agent.json',
      'front-desk--agent_1.agent.json',
      'orders--agent_2.agent.json',
      'web-chat--agent_4.agent.json',
    ]);
  });

  test('lets no name or id choose a path, or take the file of another', async () => {
    const ids = ['../../up', 'Same', 'same', 'x'.repeat(300)];
    const agents = [...ids.map((id) => dialgemAgent(id, '../.git/config')), dialgemFlow('f', '')];
    const { run, cwd } = await account('dialgem', agents);
    const { code, stdout } = await run(['pull', '--all', '--out', 'in/here']);
    expect([code, stdout.split('\n').at(-2)]).toEqual([0, '5 agents: 5 written.']);
    const names = readdirSync(join(cwd, 'in/here')).map((name) => name.toLowerCase());
    expect(new Set(names).size).toBe(5);
    expect(readdirSync(cwd, { recursive: true })).toHaveLength(7);
    expect((await run(['check', 'in'])).code).toBe(0);
  });
});

test('a refused key is not repeated, and nothing is asked without a fit key and URL', async () => {
  const { run, platform } = await account('retell', everyKind());
  expect(await run(['pull'], { RETELL_API_KEY: 'wrong-key', RETELL_LOG: 'debug' })).toEqual({
    code: 2,
    stdout: '',
    stderr: `agent-json: ${platform.url} refused the API key (HTTP 401). Check RETELL_API_KEY. It said: Invalid API key [key]\n`,
  });
  const stderrOf = async (env) => (await run(['pull'], env)).stderr;
  expect(await stderrOf({ RETELL_API_KEY: ' ' })).toContain(
    'Set RETELL_API_KEY or DIALGEM_API_KEY.',
  );
  expect(await stderrOf({ RETELL_API_KEY: `${KEY}\nmore` })).toContain(
    'holds a space, a line break',
  );
  expect(await stderrOf({ RETELL_BASE_URL: 'no url' })).toContain('Check RETELL_BASE_URL.');
  expect(platform.requests).toHaveLength(1);
});
