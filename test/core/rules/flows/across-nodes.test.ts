import { describe, expect, test } from 'vitest';
import { findingsIn } from '../../../support/findings';
import {
  branch,
  END,
  extract,
  flow,
  found,
  isGlobal,
  LOOK_UP,
  on,
  run,
  talk,
  to,
  when,
} from './flows';

describe('an order for what a node does', () => {
  const mcp = {
    id: 'next',
    type: 'mcp',
    mcp_id: 'server',
    mcp_tool_name: 'find_owner',
    wait_for_result: true,
    else_edge: on('Else', 'end'),
  };

  test.each([
    ['end_call', branch('next', [], 'end')],
    ['extract_dynamic_variables', extract('next', { name: 'pet' }, 'end')],
    ['find_owner', mcp],
  ])('%s can be followed only if that node comes next', async (name, next) => {
    const ask = (destination) => talk('ask', `Then call ${name}.`, to(destination));
    expect(await found(flow([ask('next'), next, END]))).toEqual([]);
    expect(await found(flow([ask('more'), talk('more', 'Go on.', to('next')), next, END]))).toEqual(
      [`warning unavailable-tool «${name}»`],
    );
  });

  test('the global prompt may speak of any node', async () => {
    const nodes = [talk('ask', 'Help.', to('end')), END];
    expect(await found(flow(nodes, { global_prompt: 'Use the end_call tool.' }))).toEqual([]);
  });
});

describe('a speaking node without exits', () => {
  const ASK = talk('ask', 'Help.');

  test('can be left by a global goodbye', async () => {
    const bye = talk('bye', 'Part.', { skip_response_edge: on('Skip response', 'end') });
    expect(await found(flow([ASK, { ...END, ...isGlobal() }]))).toEqual([]);
    expect(await found(flow([ASK, { ...bye, ...isGlobal() }, END]))).toEqual([]);
  });

  test('is a dead end beside another global node', async () => {
    const hours = talk('hours', 'Give the hours.', { ...isGlobal(), ...to('end') });
    expect(await found(flow([ASK, hours, END]))).toEqual(['warning dead-end «ask»']);
  });
});

test('an edge may name what the extraction behind it collects', async () => {
  const ask = talk('ask', 'Ask.', { edges: [on('The caller has named their {{pet}}.', 'note')] });
  expect(await found(flow([ask, extract('note', { name: 'pet' }, 'end'), END]))).toEqual([]);
});

test('nodes that are cut off together get one finding, at their head', async () => {
  const lost = [talk('tail', 'Go on.', to('end')), talk('head', 'Begin.', to('tail'))];
  const circle = [talk('ping', 'Go on.', to('pong')), talk('pong', 'Go on.', to('ping'))];
  const findings = await findingsIn(flow([END, ...lost, ...circle]));
  const unreachable = findings.filter(({ rule }) => rule === 'unreachable-state');
  expect(unreachable.map(({ at, related }) => [at, related?.length])).toEqual([
    ['head', 1],
    ['ping', 1],
  ]);
});

test('two tools of one name are an info, unless one node has both', async () => {
  const tools = [LOOK_UP, { ...LOOK_UP, tool_id: 'tool-2' }];
  const apart = [run('one', 'two'), run('two', 'end', { tool_id: 'tool-2' })];
  const both = talk('ask', 'Help.', {
    type: 'subagent',
    tool_ids: ['tool-1', 'tool-2'],
    ...to('end'),
  });
  expect(await found(flow([...apart, END], { tools }))).toEqual(['info duplicate-tool «find_pet»']);
  expect(await found(flow([both, END], { tools }))).toEqual(['warning duplicate-tool «find_pet»']);
});

test('equations joined by "or" get one finding', async () => {
  const edge = when('{{direction}} == inbound || {{direction}} == outbound', 'end');
  edge.transition_condition.operator = 'or';
  const findings = await findingsIn(flow([branch('sort', [edge], 'end'), END]));
  expect(findings.map(({ rule }) => rule)).toEqual(['invalid-shape']);
});
