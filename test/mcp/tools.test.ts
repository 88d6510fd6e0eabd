import { execFileSync } from 'node:child_process';
import { getEncoding } from 'js-tiktoken';
import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { edgeTo, flowOf, runs, talk } from '../support/flow-builder';
import { madeUpCalls } from '../support/made-up-calls.mjs';
import { connect, contentsOf, examples } from '../support/mcp';

const CLINIC = 'clinic.agent.json';

/** As the dashboard exports one: long ids, names that repeat, and four or five edges a node. */
function largeFlow(size) {
  const [verbs, nouns] = [
    ['Ask', 'Confirm', 'Explain', 'Read back', 'Change', 'Offer', 'Check', 'Cancel'],
    ['price', 'date', 'order', 'refund', 'address', 'ticket', 'payment', 'delivery', 'name'],
  ];
  const idOf = (index) => `node-${1760144272509 + (index % size) * 7919317}`;
  const nodes = Array.from({ length: size }, (_, index) => {
    const edges = [1, 5, 11, 23, 37]
      .slice(0, 4 + (index % 2))
      .map((step) => edgeTo(idOf(index + step), `The caller asks about ${nouns[step % 9]}.`));
    const name = `${verbs[index % 8]} ${nouns[index % 9]}`;
    return (index % 3 === 0 ? runs : talk)(idOf(index), { name, edges });
  });
  return flowOf(nodes);
}

test('there are ten tools, and only those that write are not read-only', async () => {
  const { client } = await connect(folderWith({}));
  const { tools } = await client.listTools();

  const namesWhere = (isReadOnly) =>
    tools.filter((tool) => tool.annotations.readOnlyHint === isReadOnly).map(({ name }) => name);
  expect(namesWhere(true)).toEqual(['check', 'outline', 'get_prompt', 'diff', 'test', 'calls']);
  expect(namesWhere(false)).toEqual(['edit_prompt', 'rename', 'refactor', 'convert']);
  expect(tools.filter((tool) => !tool.inputSchema.properties.file)).toEqual([]);
  expect(client.getInstructions()).toContain('voice agents');
});

test('the reading tools write nothing', async () => {
  const folder = folderWith(examples('clinic', 'mistakes'));
  const { ask } = await connect(folder);

  const checked = await ask('check');
  expect(checked).toContain('clinic.agent.json: no findings');
  expect(checked).toMatch(/^mistakes.agent.json:\d+:\d+ error unknown-destination in "menu_q/m);
  expect(await ask('outline', { file: CLINIC })).toContain(
    '→ identify_patient [passes call_reason]',
  );
  expect(await ask('get_prompt', { file: CLINIC, state: 'book_visit' })).toMatch(/^## Goal\nBook/);
  expect(await ask('test', { file: CLINIC })).toContain('Replayed 5 scenarios: 5 passed.');
  expect(await ask('diff', { file: CLINIC, old_file: CLINIC })).toBe('No changes.');
  expect(contentsOf(folder)).toEqual(examples('clinic', 'mistakes'));
});

test('check narrows to a state, and says how many findings of one rule it left out', async () => {
  const lonely = Array.from({ length: 9 }, (_, index) => talk(`n${index}`));
  const { ask } = await connect(folderWith({ 'a.json': flowOf(lonely) }));

  expect(await ask('check')).toMatch(/Left out: .*3 more of unreachable-state/);
  const ofRule = await ask('check', { rule: 'unreachable-state' });
  expect(ofRule.match(/ unreachable-state in /g)).toHaveLength(8);
  const ofState = await ask('check', { file: 'a.json', state: 'n4' });
  expect(new Set(ofState.match(/ in "n\d":/g))).toEqual(new Set([' in "n4":']));
});

test('an outline of 86 nodes names them all in 4,000 tokens, and a larger one comes in pages', async () => {
  const { ask } = await connect(folderWith({ 'a.json': largeFlow(86), 'b.json': largeFlow(300) }));
  const encoding = getEncoding('o200k_base');
  const nodesIn = (text) => text.match(/^\w.* \[(function|conversation)/gm).length;

  const outline = await ask('outline', { file: 'a.json' });
  expect(encoding.encode(outline).length).toBeLessThan(4000);
  expect(nodesIn(outline)).toBe(86);
  expect(outline).toContain('Conditions are left out');

  let seen = 0;
  for (let offset = '0'; offset !== undefined;) {
    const page = await ask('outline', { file: 'b.json', offset: Number(offset) });
    expect(encoding.encode(page).length).toBeLessThan(4000);
    seen += nodesIn(page);
    offset = /"offset": (\d+)/.exec(page)?.[1];
  }
  expect(seen).toBe(300);
});

test('a name that two nodes share is refused, and taken as the outline writes it', async () => {
  const { ask, refusal } = await connect(folderWith({ 'a.json': largeFlow(86) }));
  const file = 'a.json';

  expect(await refusal('outline', { file, state: 'Ask price' })).toContain('"node-1760144272509"');
  const detail = await ask('outline', { file, state: 'Ask price (node-1760144272509)' });
  expect(detail).toContain('Tool look_up [custom; takes: order; sets: status]');
  expect(detail).toMatch(/^Edge "to-node-\d+" → Confirm date .*: The caller asks about date\.$/m);
});

test('a long prompt comes in pages that add up to it', async () => {
  const prompt = 'Say "hello" 🙂\n'.repeat(4000);
  const { ask } = await connect(folderWith({ 'a.json': { general_prompt: prompt } }));

  const [first, note] = (await ask('get_prompt', { file: 'a.json' })).split(/\n(?=\(Left out)/);
  const offset = Number(/"offset": (\d+)/.exec(note)[1]);
  expect(first + (await ask('get_prompt', { file: 'a.json', offset }))).toBe(prompt);
});

test('an edit says which guarantee it broke, and diff says so too', async () => {
  const folder = folderWith(examples('clinic'));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t.test', ...args], {
      cwd: folder,
    });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'First');
  const { ask } = await connect(folder);
  const edge = { file: CLINIC, state: 'reception', to: 'book_visit' };

  const added = await ask('refactor', { ...edge, action: 'add_edge', text: 'It is urgent.' });
  expect(added).toContain('"no booking for a stranger": proved → broken.');
  expect(added).toContain('Findings gained:\n  warning maybe-unset-variable in "book_visit"');
  expect(await ask('diff')).toMatch(
    /^clinic.agent.json\n\nNew findings\n {2}\+ error broken-guarantee/,
  );
  expect(await ask('test')).toContain('broken  no booking for a stranger');

  const deleted = await ask('refactor', { ...edge, action: 'delete_edge' });
  expect(deleted).toContain('"no booking for a stranger": broken → proved.');
  expect(await ask('diff')).toBe('No changes.');
});

test('edits of one file that come at once, from two servers, all arrive', async () => {
  const words = Array.from({ length: 12 }, (_, index) => `<${index}>`);
  const folder = folderWith({ 'a.json': { general_prompt: words.join(' ') } });
  const servers = [await connect(folder), await connect(folder)];

  await Promise.all(
    words.map((word, index) =>
      servers[index % 2].ask('edit_prompt', {
        file: 'a.json',
        old_text: word,
        new_text: `${word}!`,
      }),
    ),
  );

  const { 'a.json': text, ...others } = contentsOf(folder);
  expect(JSON.parse(text).general_prompt).toBe(`${words.join('! ')}!`);
  expect(others).toEqual({});
});

test('rename reaches the tests, which still pass', async () => {
  const { ask } = await connect(folderWith(examples('vet-line')));
  const file = 'vet-line.agent.json';

  const renamed = await ask('rename', { file, name: 'find_times', new_name: 'list_times' });
  expect(renamed).toContain('vet-line.agent.test.json, vet-line.agent.recording.json.');
  expect(await ask('test', { file })).toContain('7 passed.');
});

test('calls reports on a folder of logs, and gives the conversation behind a problem', async () => {
  const logs = [...madeUpCalls('clinic', 60)].map((call) => JSON.stringify(call)).join('\n');
  const files = { ...examples('clinic'), 'logs/day.jsonl': logs, 'logs/cut.json': '{"call_id": ' };
  const { ask, refusal } = await connect(folderWith(files));
  const input = { file: CLINIC, logs: ['logs'] };

  const report = await ask('calls', input);
  expect(report).toMatch(/^60 calls/);
  expect(report).toContain('Skipped logs/cut.json: ');
  expect(report).toContain('\nreception | 60');
  const [, kind, id] = /^\d+ calls?, ([\w-]+), at clinic.agent.json:.*\n {2}(\S+)/m.exec(report);
  const call = await ask('calls', { ...input, call: id });
  expect(call).toContain(`, ${kind}: `);
  expect(call).toMatch(/^Caller: /m);
  expect(await refusal('calls', { ...input, call: 'none' })).toContain('Leave "call" out');
});

test('calls finds the logs by itself, and takes one path as well as a list', async () => {
  const logs = [...madeUpCalls('clinic', 5)].map((call) => JSON.stringify(call)).join('\n');
  const { ask } = await connect(folderWith({ ...examples('clinic'), 'logs/day.jsonl': logs }));

  const report = await ask('calls', { file: CLINIC });
  expect(report).toMatch(/^5 calls[^]*\nFound in "logs\/day.jsonl"/);
  expect(report).not.toContain('Skipped');
  expect(await ask('calls', { file: CLINIC, logs: 'logs' })).toMatch(/^5 calls/);
});

test('calls and its command each name their own way to read the calls of another agent', async () => {
  const linesOf = (name) =>
    [...madeUpCalls(name, 3)].map((call) => JSON.stringify(call)).join('\n');
  const logs = { 'logs/a.jsonl': linesOf('clinic'), 'logs/b.jsonl': linesOf('vet-line') };
  const cwd = folderWith({ ...examples('clinic'), ...logs });
  const { ask } = await connect(cwd);

  expect(await ask('calls', { file: CLINIC })).toContain('give its id to "platform_id".');
  const { stdout } = await runCli(['calls', CLINIC, 'logs'], { cwd });
  expect(stdout).toContain('give its id to --agent.');
});

test('each tool holds an agent to the guarantees in another folder', async () => {
  const { [CLINIC]: agent, 'clinic.agent.test.json': tests } = examples('clinic');
  const guarantees = [
    ...JSON.parse(tests).guarantees,
    { name: 'never books', call: 'reserve_slot', only_after: { visit: 'cancel_visit' } },
  ];
  const { ask } = await connect(
    folderWith({
      [CLINIC]: agent,
      'old.json': agent,
      'tests/rules.agent.test.json': { agent: `../${CLINIC}`, guarantees },
      'day.jsonl': [...madeUpCalls('clinic', 20)].map((call) => JSON.stringify(call)).join('\n'),
    }),
  );
  const file = CLINIC;
  const edge = { state: 'reception', to: 'book_visit', text: 'The caller is in a hurry.' };
  const broken = 'no booking for a stranger';

  expect(await ask('refactor', { file, action: 'add_edge', ...edge })).toContain(broken);
  expect(await ask('check', { file })).toContain(broken);
  expect(await ask('test', { file })).toMatch(new RegExp(`broken +${broken}`));
  expect(await ask('diff', { file, old_file: 'old.json' })).toContain(broken);
  expect(await ask('calls', { file })).toContain('never books');
  expect(await ask('diff', { file, old_file: 'old.json', state: 'recepton' })).toContain(
    'Changed too: "reception"',
  );
});

test('check says that it cannot see a config above the root, where there may be one', async () => {
  const checked = async (more) =>
    (await connect(folderWith({ ...examples('clinic'), ...more }))).ask('check', { file: CLINIC });

  expect(await checked({})).toContain('No agent-json.config.json applies.');
  expect(await checked({ 'agent-json.config.json': {} })).toBe(`${CLINIC}: no findings`);
  expect(await checked({ '.git/HEAD': '' })).toBe(`${CLINIC}: no findings`);
});

test('convert writes new files, and replaces none', async () => {
  const folder = folderWith(examples('clinic'));
  const { ask, refusal } = await connect(folder);

  expect(await ask('convert', { file: CLINIC, dry_run: true })).toContain('5 states became');
  expect(contentsOf(folder)).toEqual(examples('clinic'));
  expect(await ask('convert', { file: CLINIC })).toContain('Wrote clinic-flow.agent.json');
  expect(await refusal('convert', { file: CLINIC })).toContain('Give another "out".');
  expect(contentsOf(folder)).toMatchObject(examples('clinic'));
});

test.each([
  ['outline', { file: 'nowhere.json' }, 'check with no arguments lists the agents'],
  ['outline', { file: 'broken.agent.json' }, 'syntax error on line 1'],
  ['get_prompt', { file: CLINIC, state: 'recepton' }, 'Did you mean "reception"?'],
  ['get_prompt', { file: CLINIC, node: 'reception' }, 'Unrecognized key: "node"'],
  ['test', { file: CLINIC, filter: 'zebra' }, 'No scenario\'s name holds "zebra".'],
  ['check', { rule: 'dead-ends' }, 'There is no rule "dead-ends". Did you mean "dead-end"?'],
  ['diff', { old_file: CLINIC }, 'give the newer version as "file"'],
])('%s with %j says the way out', async (tool, input, advice) => {
  const files = { ...examples('clinic'), 'broken.agent.json': '{"general_prompt": ' };
  const { refusal } = await connect(folderWith(files));

  expect(await refusal(tool, input)).toContain(advice);
});
