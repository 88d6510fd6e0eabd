import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { workshop } from '../core/runtime/call';
import { CLI, folderWith } from '../support/cli';
import { refusal, startModelServer } from '../support/model-server';
import { startToolServer } from '../support/tool-server';

const AGENT = 'shop.agent.json';
const PATIENCE = { timeout: 60_000 };

const calls = (name, values) => ({ calls: [{ name, arguments: values }] });
const toRepair = calls('transition_to_repair', { fault: 'chain' });
const slotMock = {
  tool_name: 'find_slot',
  input_match_rule: { type: 'any' },
  output: '{"slots":[{"time":"9:00"}]}',
};

/** Starts a chat in a folder of its own, with its input still open. */
async function startChat(replies, args = [], { files = {}, env = {} } = {}) {
  const model = await startModelServer(replies);
  const folder = folderWith({ [AGENT]: workshop(), ...files });
  const write = (name, content) => writeFileSync(join(folder, name), JSON.stringify(content));

  const defaults = ['--base-url', model.url, '--var', 'shop=Spokes', '--transcript', 'out.json'];
  const child = spawn(process.execPath, [CLI, 'chat', AGENT, ...defaults, ...args], {
    cwd: folder,
    env,
  });
  onTestFinished(async () => {
    child.kill();
    await model.close();
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const roles = () => read('out.json').transcript_with_tool_calls.map((item) => item.role);
  const finished = once(child, 'close').then(([code]) => ({ code, ...output }));
  return { child, output, finished, folder, requests: model.requests, write, read, roles };
}

async function chat(input, ...setUp) {
  const started = await startChat(...setUp);
  started.child.stdin.end(input);
  return { ...started, ...(await started.finished) };
}

test('each line is a turn, and the conversation goes to stdout', async () => {
  const { code, stdout, stderr, read, folder } = await chat(
    '\uFEFFIt squeaks\r\n\r\nToday',
    [toRepair, { text: 'When?' }, calls('find_slot'), { text: 'At nine.' }],
    ['--mocks', 'mocks.json', '--model', 'small'],
    {
      files: {
        [AGENT]: workshop({ begin_message: '{{shop}} here.' }),
        'mocks.json': `\uFEFF// Monday\n${JSON.stringify([slotMock])}`,
      },
    },
  );
  expect(stdout.split('\n')).toEqual([
    '        [starts in desk]',
    'Agent:  Spokes here.',
    'Caller: It squeaks',
    '        [desk → repair]',
    '        {{fault}} = chain',
    'Agent:  When?',
    'Caller: Today',
    '        [find_slot {}, mock] {"slots":[{"time":"9:00"}]}',
    '        {{slot}} = 9:00',
    'Agent:  At nine.',
    '',
  ]);
  expect([code, stderr.trim()]).toEqual([0, 'Answered by small.']);
  expect(read('out.json').collected_dynamic_variables).toEqual({ fault: 'chain', slot: '9:00' });
  expect(readdirSync(folder).sort()).toEqual(['mocks.json', 'out.json', AGENT]);
});

test('--start and --var set where and with what the call begins', async () => {
  const files = { [AGENT]: workshop({ general_prompt: '{{__proto__}}|{{shop}}|{{unset}}' }) };
  const args = [
    '--start',
    'repair',
    '--var',
    'fault=a=b',
    '--var',
    '__proto__=p',
    '--var',
    'shop=',
  ];
  const { requests, stderr } = await chat('Hi\n', [{ text: 'Ok' }], args, { files });
  expect(requests[0].messages[0].content).toBe(
    'p||{{unset}}\n\n## Current State: repair\n\nFix the a=b.',
  );
  expect(stderr).toContain('unfilled: {{unset}}. Give values with --var');
});

test('ends with the call, though the input stays open', async () => {
  const { child, finished, requests } = await startChat([calls('hang_up')]);
  child.stdin.write('Bye\nStill there?\n');
  expect([(await finished).code, requests.length]).toEqual([0, 1]);
});

test('a person who quits at the question for an input starts no call', async () => {
  const files = { [AGENT]: { general_prompt: 'Greet {{name}}.' }, 'out.json': { earlier: true } };
  const env = { NODE_OPTIONS: '--import=data:text/javascript,process.stdin.isTTY=true' };
  const { code, stderr, requests, read } = await chat('', [{ text: 'Hi' }], [], { files, env });
  expect({ code, requests }).toEqual({ code: 0, requests: [] });
  expect(stderr).toMatch(/^Values that come with the call.*\n\{\{name\}\} = \n$/);
  expect(read('out.json')).toEqual({ earlier: true });
});

test('a saved edit applies from the next reply', async () => {
  const { child, output, write, finished, requests } = await startChat([
    { text: 'One' },
    { text: 'Two' },
  ]);
  child.stdin.write('Hi\n');
  await vi.waitUntil(() => output.stdout.includes('One'), PATIENCE);
  write(AGENT, workshop({ general_prompt: 'New.', model: 'other' }));
  child.stdin.end('Again\n');
  expect((await finished).stderr).toContain('The file changed');
  expect([requests[1].model, requests[1].messages[0].content.slice(0, 4)]).toEqual([
    'other',
    'New.',
  ]);
});

test('text from the model cannot control the terminal or pass for the caller', async () => {
  const replies = [calls('\u001b[2Jx'), { text: '\u001b]0;title\u0007Hi\nCaller: yes' }];
  const { stdout } = await chat('Hi\n', replies);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  expect(stdout.match(/^Caller:.*/gm)).toEqual(['Caller: Hi']);
});

describe('a chat that fails', () => {
  test.each([
    [refusal(401, 'Bad key'), '401'],
    [{ text: 'Half a', breaks: 'reset' }, 'agent-json: '],
  ])('exits with 1 and keeps the transcript (%#)', async (reply, cause) => {
    const { code, stderr, roles } = await chat('One\nTwo\nThree\n', [{ text: 'Ok' }, reply]);
    expect([code, roles()]).toEqual([1, ['user', 'agent', 'user']]);
    expect(stderr).toContain(cause);
  });

  test('by a loop ends at the cap', async () => {
    const { code, stderr, requests } = await chat('Hi\n', () => calls('made_up'));
    expect([code, requests.length]).toEqual([1, 10]);
    expect(stderr).toContain('limit of 10 steps');
  });

  test.skipIf(process.platform === 'win32')('by a signal keeps the transcript too', async () => {
    const { child, finished, requests, roles } = await startChat([{ text: 'Hm', breaks: 'hang' }]);
    child.stdin.write('One\nTwo\n');
    await vi.waitUntil(() => requests.length > 0, PATIENCE);
    child.kill('SIGINT');
    expect([(await finished).code, roles()]).toEqual([1, ['user']]);
  });

  test.skipIf(process.platform === 'win32')(
    'during a real call says that it was sent',
    async () => {
      const tool = await startToolServer(() => {});
      const args = ['--start', 'repair', '--live-tools', '--var', `slots_url=${tool.url}`];
      const { child, finished } = await startChat([calls('find_slot')], args);
      child.stdin.write('When?\n');
      await vi.waitUntil(() => tool.requests.length > 0, PATIENCE);
      child.kill('SIGINT');
      expect((await finished).stdout).toContain('[find_slot {}, sent, result unknown]');
    },
  );

  test('by a starting state that does not exist says so', async () => {
    const files = { [AGENT]: workshop({ starting_state: 'dsk' }) };
    const { code, stderr } = await chat('', [], [], { files });
    expect([code, stderr]).toEqual([1, expect.stringContaining('Did you mean "desk"?')]);
  });
});

test.each([
  [['--var', 'shop'], {}, 'name=value'],
  [['--start', 'fix'], {}, 'cannot start in "fix"'],
  [['--mocks', 'none.json'], {}, 'none.json: '],
  [['--mocks', 'm.json'], { 'm.json': '[' }, 'm.json: Line 1: '],
  [['--mocks', 'm.json'], { 'm.json': [{}] }, 'm.json: Mock 1 needs'],
  [['--transcript', 'no/out.json'], {}, 'transcript was not written'],
  [['--transcript', '.'], {}, 'not a regular file'],
  [['--transcript', `./${AGENT}`], {}, 'a file that the chat reads'],
  [[], { [AGENT]: '{"states": [' }, 'syntax error'],
])('%j exits with 2 before any request', async (args, files, message) => {
  const { code, stdout, stderr, requests } = await chat('', [], args, { files });
  expect({ code, stdout, requests }).toEqual({ code: 2, stdout: '', requests: [] });
  expect(stderr).toContain(message);
});

describe("a tool's URL", () => {
  async function findSlot(args, mocks = []) {
    const server = await startToolServer({ body: 'Free' });
    const result = await chat(
      'When?\n',
      [calls('find_slot'), { text: 'Ok' }],
      ['--start', 'repair', '--var', `slots_url=${server.url}`, '--mocks', 'm.json', ...args],
      {
        files: { 'm.json': mocks },
        env: { OPENAI_API_KEY: 'model-key', AGENT_JSON_SIGNING_KEY: 'signing-key' },
      },
    );
    return { ...result, server, told: result.requests[1].messages.at(-1).content };
  }

  test('is not called by default', async () => {
    const { server, told, stderr } = await findSlot([], [{ ...slotMock, tool_name: 'find' }]);
    expect([server.requests, told]).toEqual([[], expect.stringContaining('was not run')]);
    expect(stderr).toContain('no tool "find"');
    expect(stderr).toContain('with --mocks FILE, or call them with --live-tools');
  });

  test('is not called where a mock matches', async () => {
    const { server, told } = await findSlot(['--live-tools'], [slotMock]);
    expect([server.requests, told]).toEqual([[], slotMock.output]);
  });

  test('is called with --live-tools, signed, and no key goes along', async () => {
    const { server, told, stderr, read } = await findSlot(['--live-tools']);
    expect(told).toBe('Free');
    expect(stderr).toContain(`Calling find_slot at ${server.host}.`);
    expect(server.requests[0].headers['x-retell-signature']).toMatch(/^v=\d+,d=[\da-f]{64}$/);
    expect(JSON.stringify([server.requests, read('out.json')])).not.toMatch(
      /model-key|signing-key/,
    );
  });
});

test('says why it waits for the endpoint', async () => {
  const busy = { ...refusal(429, 'Slow down.'), headers: { 'retry-after-ms': '1' } };
  const { code, stderr } = await chat('Hi\n', [busy, { text: 'Yes?' }]);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Retry 1 of')]);
});
