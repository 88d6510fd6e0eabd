import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import {
  always,
  edgeTo,
  equation,
  flowOf,
  node,
  otherwise,
  say,
  talk,
} from '../support/flow-builder';

const FLOW = flowOf([
  say('n1', 'Your age?', { name: 'Ask', ...always('n2') }),
  node('n2', 'branch', {
    name: 'Sort',
    edges: [edgeTo('n3', equation([['{{age}}', '>=', '18']]))],
    ...otherwise('n4'),
  }),
  talk('n3', { name: 'Adult' }),
  node('n4', 'transfer_call', { name: 'Front desk', edge: edgeTo('n5', 'Transfer failed') }),
  say('n5', 'Nobody is in.', { name: 'Sorry' }),
]);
const FAILS = [
  { tool_name: 'Front desk', input_match_rule: { type: 'any' }, output: '', result: false },
];

function chat(args, input = '') {
  const cwd = folderWith({ 'flow.json': FLOW, 'mocks.json': FAILS });
  return runCli(['chat', 'flow.json', ...args], { cwd, input });
}

test('a flow that the file decides needs no endpoint, and says why it moves', async () => {
  const { code, stdout, stderr } = await chat(
    ['--var', 'age=12', '--mocks', 'mocks.json'],
    'Twelve\n',
  );

  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout.trimEnd().split('\n')).toEqual([
    '        [starts in Ask]',
    'Agent:  Your age?',
    'Caller: Twelve',
    '        [Ask → Sort]',
    "          By the always edge, after the caller's turn.",
    '        [Sort → Front desk]',
    '          Not to Adult: {{age}} >= 18 is false (12 >= 18)',
    '          By the else edge.',
    '        [transfer_call {}, mock] The transfer failed.',
    '        [Front desk → Sorry]',
    '          By the edge for failure.',
    'Agent:  Nobody is in.',
  ]);
});

test.each(['Adult', 'n3'])('started in %s, it asks for an endpoint', async (start) => {
  const { code, stdout, stderr } = await chat(['--start', start]);

  expect([code, stdout.trim()]).toEqual([2, '[starts in Adult]']);
  expect(stderr).toContain('Pass --base-url');
});
