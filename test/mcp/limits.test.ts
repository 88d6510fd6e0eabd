import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { connect, contentsOf } from '../support/mcp';
import { startModelServer } from '../support/model-server';
import { shortcutAgent } from '../support/shortcut-agent';
import { startToolServer } from '../support/tool-server';

const OUTSIDE = /is outside .*root, or a link leads out/;

describe('the root', () => {
  const PRIVATE = { general_prompt: 'Private words.' };

  function project() {
    const home = folderWith({
      'root/a.agent.json': shortcutAgent(),
      'root/far.agent.test.json': {
        agent: '../other/b.agent.json',
        scenarios: [{ name: 'hi', turns: [{ user: 'Hi' }] }],
      },
      'root-2/b.agent.json': PRIVATE,
      'other/b.agent.json': PRIVATE,
      'other/deep/a.agent.test.json': { agent: '../../root/a.agent.json', guarantees: [] },
      'agent-json.config.json': { ignore: ['**'] },
    });
    symlinkSync(join(home, 'other/b.agent.json'), join(home, 'root/link.agent.json'));
    symlinkSync(join(home, 'other/deep'), join(home, 'root/door'));
    return { home, root: join(home, 'root') };
  }

  test('no tool takes a path that leaves it', async () => {
    const { home, root } = project();
    const before = contentsOf(home);
    const { refusal } = await connect(root);
    const paths = [
      '../other/b.agent.json',
      '../root-2/b.agent.json',
      join(home, 'other/b.agent.json'),
      'link.agent.json',
    ];

    for (const file of paths) {
      for (const [tool, input] of [
        ['check', { file }],
        ['outline', { file }],
        ['get_prompt', { file }],
        ['edit_prompt', { file, old_text: 'Private', new_text: 'Public' }],
        ['rename', { file, name: 'a', new_name: 'b' }],
        ['refactor', { file, action: 'add_state', name: 'b' }],
        ['diff', { file }],
        ['diff', { file: 'a.agent.json', old_file: file }],
        ['convert', { file }],
        ['calls', { file, logs: ['.'] }],
      ]) {
        expect(await refusal(tool, input), `${tool} ${file}`).toMatch(OUTSIDE);
      }
    }
    expect(await refusal('get_prompt', { file: 'door/../b.agent.json' })).toContain('no such file');
    for (const out of ['../new.json', 'door/new.json', 'door/deeper/new.json']) {
      expect(await refusal('convert', { file: 'a.agent.json', out })).toMatch(OUTSIDE);
    }
    expect(contentsOf(home)).toEqual(before);
  });

  test('what a folder or a test file leads to outside is named, and not read', async () => {
    const { root } = project();
    const { ask, refusal } = await connect(root);

    const checked = await ask('check');
    expect(checked).toMatch(/^a.agent.json: /m);
    expect(checked).toMatch(/^link.agent.json: It is outside/m);
    expect(checked).toMatch(/^door: .*It is outside/m);
    expect(await ask('test', { file: 'far.agent.test.json' })).toMatch(OUTSIDE);
    expect(await refusal('calls', { file: 'a.agent.json', logs: ['door'] })).toMatch(OUTSIDE);
  });

  test('it may be reached by a link itself', async () => {
    const { home, root } = project();
    symlinkSync(root, join(home, 'alias'));
    const { ask } = await connect(join(home, 'alias'));

    expect(await ask('get_prompt', { file: join(home, 'alias/a.agent.json') })).toBe('Be brief.');
  });

  test("git's history shows nothing from above it", async () => {
    const { home, root } = project();
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t.test', ...args], {
        cwd: home,
      });
    git('init', '-q');
    git('add', '.');
    git('commit', '-qm', 'First');
    writeFileSync(join(home, 'other/b.agent.json'), '{"general_prompt": "Other words."}');
    const { ask } = await connect(root);
    await ask('edit_prompt', { file: 'a.agent.json', old_text: 'brief', new_text: 'kind' });

    const diff = await ask('diff');
    expect(diff).toContain('[-brief-]{+kind+}');
    expect(diff).not.toMatch(/Private|b\.agent/);
  });

  test('one that does not exist is bad usage', async () => {
    expect(await runCli(['mcp', 'nowhere'], { cwd: folderWith({}) })).toEqual({
      code: 2,
      stdout: '',
      stderr: 'agent-json: nowhere: There is no such folder.\n',
    });
  });
});

describe('secrets', () => {
  // The tool's URL gives it away, and the prompt repeats it bare.
  const SECRET = 'k7Qp2m9XvB41';
  const file = 'a.agent.json';
  const agent = shortcutAgent({ welcome: `The code is ${SECRET}. Greet.` });
  const edit = (old_text, new_text) => ({ file, state: 'welcome', old_text, new_text });

  test('no answer and no error holds one', async () => {
    const folder = folderWith({ [file]: agent, 'old.json': { general_prompt: 'Hi.' } });
    const { ask, refusal } = await connect(folder);

    expect(await ask('get_prompt', { file, state: 'welcome' })).toBe(
      'The code is ********. Greet.',
    );
    const answers = [
      await ask('check'),
      await ask('outline', { file, state: 'booking' }),
      await ask('diff', { file, old_file: 'old.json' }),
      await ask('convert', { file }),
      await refusal('edit_prompt', edit('The code was', '')),
    ];
    expect(answers.join('\n')).not.toContain(SECRET.slice(0, 6));
  });

  test('a right guess gets the same answer as a wrong one', async () => {
    const { refusal } = await connect(folderWith({ [file]: agent }));

    for (const [right, wrong] of [
      ['is k7', 'is k8'],
      [SECRET, 'k7Qp2m9XvB42'],
    ]) {
      expect(await refusal('edit_prompt', edit(right, ''))).toBe(
        await refusal('edit_prompt', edit(wrong, '')),
      );
    }
    expect(await refusal('get_prompt', { file, state: 'k7Qp2m…' })).toBe(
      await refusal('get_prompt', { file, state: 'k7Qp2n…' }),
    );
  });

  test('a rename cannot take the mask off one', async () => {
    const keyed = { general_prompt: 'Hi.', default_dynamic_variables: { api_key: SECRET } };
    const { ask, refusal } = await connect(folderWith({ [file]: keyed }));
    const input = { file, name: 'api_key' };

    expect(await refusal('rename', { ...input, new_name: 'plain' })).toContain('is a secret');
    expect(await ask('rename', { ...input, new_name: 'crm_token' })).toContain('Renamed');
  });

  test('an edit across a mask keeps the secret', async () => {
    const folder = folderWith({ [file]: agent });
    const { ask, refusal } = await connect(folder);

    await ask('edit_prompt', edit('code is ********. Greet', 'word is ********. Wave'));
    expect(await refusal('edit_prompt', edit('Wave', '********'))).toContain('stands for a secret');
    expect(JSON.parse(contentsOf(folder)[file]).states[0].state_prompt).toBe(
      `The word is ${SECRET}. Wave.`,
    );
  });
});

describe('the network', () => {
  async function project() {
    const tools = await startToolServer();
    const model = await startModelServer([{ calls: [{ name: 'ping' }] }, { text: 'Hello.' }]);
    onTestFinished(() => model.close());
    const folder = folderWith({
      'a.agent.json': {
        general_prompt: 'Help.',
        start_speaker: 'user',
        general_tools: [{ type: 'custom', name: 'ping', description: 'Pings.', url: tools.url }],
      },
      'a.agent.test.json': {
        agent: './a.agent.json',
        scenarios: [{ name: 'pings', turns: [{ user: 'Hi' }], expect: { called: ['ping'] } }],
      },
    });
    return { folder, tools, model };
  }

  test('a key in the environment is no endpoint', async () => {
    const { folder, model } = await project();
    const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: 'key' };
    const { ask, refusal } = await connect(folder, { env });

    expect(await ask('test')).toContain('Replayed 1 scenario');
    expect(await refusal('test', { mode: 'live' })).toContain('"mode"');
    expect(model.received).toEqual([]);
  });

  test("with an endpoint a test may ask the model, and still calls no tool's URL", async () => {
    const { folder, tools, model } = await project();
    const flags = ['--base-url', model.url, '--model', 'test-model'];
    const { ask, client } = await connect(folder, { flags });

    await ask('test');
    expect(model.received).toEqual([]);
    expect(await ask('test', { mode: 'live' })).toContain('Ran 1 scenario');
    expect(model.requests[0].messages.at(-1)).toMatchObject({ role: 'user', content: 'Hi' });
    expect(tools.requests).toEqual([]);
    const tool = (await client.listTools()).tools.find(({ name }) => name === 'test');
    expect(tool.annotations).toMatchObject({ readOnlyHint: false, openWorldHint: true });
  });
});
