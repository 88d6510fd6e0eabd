import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPrompt, replaceInPrompt, setPrompt } from '../../../core/api/edit/prompts';
import { refactorAgent } from '../../../core/api/edit/refactor';
import { renameByName } from '../../../core/api/edit/rename';
import { FileError } from '../../../core/api/files';
import { edgeTo, flowOf, LOOK_UP, node, talk } from '../../support/flow-builder';
import { examples } from '../../support/mcp';
import { shortcutAgent } from '../../support/shortcut-agent';
import { memoryFiles } from './memory-files';

const PATH = 'a.agent.json';
const TESTS = 'tests/a.agent.test.json';

function project(agent, others = {}) {
  const written = (value) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));
  const entries = Object.entries({ [PATH]: agent, ...others });
  const texts = Object.fromEntries(entries.map(([path, value]) => [path, written(value)]));
  return { texts, files: memoryFiles(texts), read: () => JSON.parse(texts[PATH]) };
}

describe('a prompt', () => {
  test('that is set to what was read changes no byte', async () => {
    const piece = fc.constantFrom(
      ...['a', ' ', '\\n', '\\r\\n', '\\r', '\\u00e9', '\\/', '\\"', '\\ud83d', '\\ufeff', '🙂'],
      ...['\\u0000', '********', ' ?token=k7Qp2m9XvB41 ', ' ?api_key=Zr81LmQ0pW55 '],
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece), async (pieces) => {
        const text = `\uFEFF{\r\n"general_prompt": "${pieces.join('')}"}`;
        const { files, texts } = project(text);
        const { changed } = await setPrompt(
          files,
          PATH,
          {},
          (await readPrompt(files, PATH, {})).text,
        );
        expect([changed, texts[PATH]]).toEqual([[], text]);
      }),
    );
  });

  test.each([
    ['Caf\\u00e9 \\/ one', 'Café / two', 'Caf\\u00e9 \\/ two'],
    ['One', 'Two\n', 'Two'],
    ['One\\n', 'Two\n', 'Two\\n'],
    ['One\\nTwo', 'One\r\nThree\r\n', 'One\\nThree'],
    ['One\\r\\nTwo', 'One\nTwo\nThree', 'One\\r\\nTwo\\r\\nThree'],
    ['One\\n', '\n', ''],
  ])('%j set to %j is written as %j', async (before, given, after) => {
    const { files, texts } = project(`{"general_prompt":"${before}"}`);
    await setPrompt(files, PATH, {}, given);
    expect(texts[PATH]).toBe(`{"general_prompt":"${after}"}`);
  });

  const TWO_SECRETS = 'A ?token=k7Qp2m9XvB41\nB ?token=Zr81LmQ0pW55';

  test('keeps each secret with its line', async () => {
    const { files, read } = project({ general_prompt: TWO_SECRETS });
    await setPrompt(files, PATH, {}, 'B ?token=********\nNew.\nA ?token=********');
    expect(read().general_prompt).toBe('B ?token=Zr81LmQ0pW55\nNew.\nA ?token=k7Qp2m9XvB41');
  });

  test('can have a variable in the place of a secret', async () => {
    const { files, read } = project({ general_prompt: TWO_SECRETS });
    await replaceInPrompt(files, PATH, {}, { oldText: '********\nB', newText: '{{key}}\nB' });
    expect(read().general_prompt).toBe('A ?token={{key}}\nB ?token=Zr81LmQ0pW55');
  });

  test.each([
    ['aaa', 'aa', 'b', 'is in it 2 times (line 1)'],
    ['Greet them. Be kind.', 'Be kind!', '', 'The closest words are "Be kind."'],
    [
      '## Role\nYou run the phone line of a clinic.',
      'the Phone lime',
      '',
      'words are "You run the',
    ],
    ['## Role\nYou run the phone line.', 'Ask for a date', '', 'Nothing in it comes close.'],
    ['One\nTwo', 'One\\nTwo', '', 'Give it decoded'],
    ['One', '', 'Two', 'give the words next to it'],
    ['', 'One', 'Two', 'The prompt is empty'],
    [TWO_SECRETS, 'A ?token=****', '', 'Take all of it into the edit, or none'],
    [TWO_SECRETS, 'A ?token', 'A ?x', 'no longer be known as one'],
    [TWO_SECRETS, '********\nB ?token=********', '******** only', 'unclear which one'],
    [
      TWO_SECRETS.replace('\nB', '\nA'),
      'A ?token=********\nA ?token=********',
      'A ?token=********',
      'unclear which one',
    ],
  ])('%j refuses to have %j replaced by %j', async (prompt, oldText, newText, reason) => {
    const { files, read } = project({ general_prompt: prompt });
    await expect(replaceInPrompt(files, PATH, {}, { oldText, newText })).rejects.toThrow(reason);
    expect(read()).toEqual({ general_prompt: prompt });
  });

  test('is written where a node has none yet, unless the node says nothing', async () => {
    const { files, read } = project(flowOf([node('a', 'conversation'), node('b', 'branch')]));
    const edit = { oldText: '', newText: 'Greet.' };

    await replaceInPrompt(files, PATH, { state: 'a' }, edit);
    expect(read().nodes[0].instruction).toEqual({ type: 'prompt', text: 'Greet.' });
    await expect(replaceInPrompt(files, PATH, { state: 'b' }, edit)).rejects.toThrow('no prompt');
  });
});

describe('a rename', () => {
  const tests = {
    agent: '../a.agent.json',
    guarantees: [{ name: 'members only', call: 'book_slot', only_after: { visit: 'verify' } }],
  };

  test.each([
    ['book_slot', 'reserve'],
    ['verify', 'identify'],
    ['member_id', 'member'],
  ])('of %s makes no old fault look new', async (name, newName) => {
    const agent = shortcutAgent({
      booking: 'Book for {{member_id}}.',
      verify: 'Call `book_slot`.',
    });
    const { files, texts } = project(agent, { [TESTS]: tests });

    expect(await renameByName(files, PATH, { name, newName })).toMatchObject({
      findings: { gained: [], lost: [] },
      guarantees: [],
      unchangedGuarantees: 1,
      notes: [],
    });
    expect(texts[PATH] + texts[TESTS]).not.toContain(name);
  });

  test('that cannot write one file leaves all as they were', async () => {
    const { files, texts } = project(shortcutAgent(), { [TESTS]: tests });
    const before = { ...texts };
    const write = (path, text) =>
      path === TESTS ? Promise.reject(new FileError(path, 'Full.')) : files.write(path, text);

    const renamed = renameByName({ ...files, write }, PATH, { name: 'verify', newName: 'ask' });
    await expect(renamed).rejects.toThrow(`${TESTS}: Full. No file was changed.`);
    expect(texts).toEqual(before);
  });

  test('waits for a run that is writing its recording, and loses nothing of it', async () => {
    const texts = examples('clinic');
    const [files, path] = [memoryFiles(texts), 'clinic.agent.recording.json'];
    const recorded = `${texts[path]}\n`;
    const rename = (through) =>
      renameByName(through, 'clinic.agent.json', { name: 'wrap_up', newName: 'bye' });
    // The run gets the recording's lock just as the rename, which has read the file, asks for it.
    const withLock = (each, work) => {
      if (each === path) {
        void files.withLock(path, () => files.write(path, recorded));
      }
      return files.withLock(each, work);
    };

    await expect(rename({ ...files, withLock })).rejects.toThrow(`${path}: It changed in the`);
    expect(texts).toEqual({ ...examples('clinic'), [path]: recorded });
    expect((await rename(files)).changed).toContain(path);
  });

  const flow = flowOf([
    talk('n1', { name: 'status', edges: [edgeTo('n2', 'Ready.')] }),
    talk('n2', { name: 'Twin' }),
    talk('n3', { name: 'Twin' }),
    talk('same', { name: 'same' }),
  ]);

  test.each([
    ['n1', undefined, ['new/status', 'n2/Twin', 'n3/Twin', 'same/same']],
    ['status', 'node', ['n1/new', 'n2/Twin', 'n3/Twin', 'same/same']],
    ['status', 'node-id', ['new/status', 'n2/Twin', 'n3/Twin', 'same/same']],
    ['n3', 'node-name', ['n1/status', 'n2/Twin', 'n3/new', 'same/same']],
    ['Twin (n2)', undefined, ['n1/status', 'n2/new', 'n3/Twin', 'same/same']],
    ['same', undefined, ['n1/status', 'n2/Twin', 'n3/Twin', 'same/new']],
  ])('of the node %j, as %s', async (name, kind, nodes) => {
    const { files, read } = project(flow);
    await renameByName(files, PATH, { name, newName: 'new', kind });
    expect(read().nodes.map((each) => `${each.id}/${each.name}`)).toEqual(nodes);
  });

  test.each([
    ['status', undefined, 'Give its kind: "variable" or "node".'],
    ['Twin', undefined, 'Give one of "Twin (n2)" and "Twin (n3)".'],
    ['lookup', undefined, 'Did you mean "look_up"?'],
    ['look_up', 'variable', 'no variable named "look_up". It has "status".'],
  ])('of %j, as %s, is refused', async (name, kind, reason) => {
    const { files } = project(flow);
    await expect(renameByName(files, PATH, { name, newName: 'new', kind })).rejects.toThrow(reason);
  });
});

describe('a refactor', () => {
  const flow = flowOf([
    talk('a', { edges: [edgeTo('b', 'Yes.', 'yes'), edgeTo('b', 'Maybe.', 'maybe')] }),
    talk('b', { type: 'subagent', tool_ids: ['t1'], edges: [edgeTo('c', 'Done.')] }),
    node('c', 'end'),
  ]);
  const states = shortcutAgent();
  const age = { left: '{{age}}', operator: '>', right: '17' };
  const lastNode = (agent) => agent.nodes.at(-1);
  const lastEdge = (agent) => agent.nodes[0].edges.at(-1);

  // prettier-ignore
  test.each([
    [states, 'add_state', { name: 'bye', text: 'Say "bye".' }, (agent) => agent.states[3], { name: 'bye', state_prompt: 'Say "bye".' }],
    [states, 'add_edge', { state: 'booking', to: 'welcome', text: 'Again.' }, (agent) => agent.states[2].edges, [{ destination_state_name: 'welcome', description: 'Again.' }]],
    [states, 'redirect_edge', { state: 'verify', to: 'welcome' }, (agent) => agent.states[1].edges, [{ destination_state_name: 'welcome' }]],
    [states, 'delete_state', { state: 'verify' }, (agent) => agent.states[0].edges, [{ destination_state_name: 'booking' }]],
    [states, 'set_start', { state: 'verify' }, (agent) => agent, { starting_state: 'verify' }],
    [states, 'add_value', { state: 'verify', name: 'age', text: 'Years.' }, (agent) => agent.states[1].edges[0].parameters, { properties: { age: { description: 'Years.' } }, required: ['member_id', 'age'] }],
    [states, 'add_tool', { state: 'verify', tool: 'find', text: 'Finds.', url: 'https://a.test' }, (agent) => agent.states[1].tools, [{ name: 'find', description: 'Finds.', url: 'https://a.test' }]],
    [states, 'move_tool', { state: 'booking', tool: 'book_slot' }, (agent) => agent.general_tools, [{ name: 'end_call' }, { name: 'book_slot' }]],
    [states, 'move_tool', { to: 'verify', tool: 'end_call' }, (agent) => agent.states[1].tools, [{ name: 'end_call' }]],
    [flow, 'add_state', { name: 'Ask', text: 'Ask.' }, lastNode, { name: 'Ask', instruction: { text: 'Ask.' } }],
    [flow, 'add_state', { name: 'Run', type: 'function', tool: 'look_up' }, lastNode, { name: 'Run', tool_id: 't1' }],
    [flow, 'add_state', { name: 'Run', type: 'function', tool: 'pay', text: 'Pays.', url: 'https://a.test' }, (agent) => agent.tools, [LOOK_UP, { name: 'pay', description: 'Pays.', url: 'https://a.test' }]],
    [flow, 'add_state', { name: 'Desk', type: 'transfer_call', text: '+15550100' }, lastNode, { transfer_destination: { number: '+15550100' } }],
    [flow, 'add_edge', { state: 'a', to: 'c', text: 'No.' }, lastEdge, { destination_node_id: 'c', transition_condition: { prompt: 'No.' } }],
    [flow, 'add_edge', { state: 'a', to: 'c', equations: [age], join: 'any' }, lastEdge, { transition_condition: { type: 'equation', operator: '||', equations: [age] } }],
    [flow, 'add_edge', { state: 'a', to: 'c', when: 'else' }, (agent) => agent.nodes[0].else_edge, { destination_node_id: 'c' }],
    [flow, 'redirect_edge', { state: 'a', edge: 'maybe', to: 'c' }, lastEdge, { id: 'maybe', destination_node_id: 'c' }],
    [flow, 'delete_edge', { state: 'a', edge: 'maybe' }, (agent) => agent.nodes[0].edges, [{ id: 'yes' }]],
    [flow, 'add_tool', { state: 'a', tool: 'look_up' }, (agent) => agent.nodes[0], { type: 'subagent', tool_ids: ['t1'] }],
    [flow, 'make_function_node', { state: 'b' }, (agent) => agent.nodes[1], { type: 'function', tool_id: 't1' }],
  ])('%# makes its change', async (agent, action, given, partOf, expected) => {
    const { files, read } = project(agent);
    await refactorAgent(files, PATH, action, given);
    expect(partOf(read())).toMatchObject(expected);
  });

  test.each([
    ['add_state', { name: 'verify' }, states, 'The name "verify" is taken.'],
    ['add_state', { name: 'bye', type: 'end' }, states, 'has no use for "type"'],
    ['add_state', { name: 'Bye', type: 'end', text: 'Bye.' }, flow, 'has no use for "text"'],
    ['add_edge', { state: 'welcome', to: 'verify', text: 'Now.' }, states, 'already has an edge'],
    ['add_edge', { state: 'a', to: 'c' }, flow, 'add_edge needs "text".'],
    ['add_edge', { state: 'a', to: 'c', when: 'skip' }, flow, 'Give "when" as "model" or'],
    [
      'add_edge',
      { state: 'a', to: 'c', equations: [{ ...age, right: undefined }] },
      flow,
      'needs "right"',
    ],
    ['add_edge', { state: 'c', to: 'a', text: 'Again.' }, flow, 'can get no new edge'],
    ['delete_edge', { state: 'a', to: 'b' }, flow, 'one of "yes" (to "b", if "Yes."), "maybe"'],
    ['add_value', { state: 'b', name: 'age' }, flow, 'pass no values'],
    [
      'move_tool',
      { state: 'verify', tool: 'book_slot' },
      states,
      'no tool "book_slot" in "verify"',
    ],
  ])('%s with %j is refused', async (action, given, agent, reason) => {
    const { files, read } = project(agent);
    await expect(refactorAgent(files, PATH, action, given)).rejects.toThrow(reason);
    expect(read()).toEqual(JSON.parse(JSON.stringify(agent)));
  });

  test('tells what it does to the tests, and a dry run writes nothing', async () => {
    const scenarios = [{ name: 'x', turns: [{ user: 'Hi' }], expect: { visits: ['verify'] } }];
    const { files, texts } = project(states, { [TESTS]: { agent: '../a.agent.json', scenarios } });
    const before = { ...texts };

    const options = { dryRun: true };
    const edited = await refactorAgent(files, PATH, 'delete_state', { state: 'verify' }, options);
    expect(edited.findings.gained[0]).toMatchObject({ file: TESTS, rule: 'test-unknown-state' });
    expect(texts).toEqual(before);
  });
});
