import { describe, expect, test } from 'vitest';
import { compose, systemPrompt } from '../../../core/compose/model-view';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { stageNamed } from '../../../core/model/stages';
import { boundBySize } from '../../../core/tokens/bounds';
import { costOfStage, costOfTool } from '../../../core/tokens/cost';
import {
  always,
  edgeTo,
  equation,
  flowOf,
  node,
  runs,
  say,
  talk,
} from '../../support/flow-builder';

const said = (content) => [{ role: 'user', content }];

const NODES = [
  talk('n1', {
    name: 'Front desk',
    type: 'subagent',
    tool_ids: ['t1'],
    tools: [{ type: 'end_call', name: 'hang_up' }],
    edges: [
      edgeTo('n2', 'Asks about {{item}}.', 'a'),
      edgeTo('n2', 'Complains.', 'b'),
      edgeTo('n2', equation([['{{vip}}', 'exists']]), 'c'),
      edgeTo(undefined, 'Leads nowhere.', 'd'),
    ],
    finetune_transition_examples: [
      { id: 'x', transcript: said('Where is it?'), destination_node_id: 'n2' },
    ],
  }),
  runs('n2', { name: 'Find it' }),
  say('n3', 'We open at nine.', {
    name: 'Hours',
    global_node_setting: {
      condition: 'Asks for the hours.',
      negative_finetune_examples: [{ transcript: said('Hours ago!') }],
      go_back_conditions: [edgeTo(undefined, 'Has heard them.', 'back')],
    },
  }),
  talk('n4', { edges: [edgeTo('n2', 'Never.')], ...always('n1') }),
];

const PART = {
  name: 'part',
  start_node_id: 'p1',
  nodes: [talk('p1'), node('p2', 'end', { global_node_setting: { condition: 'Gives up.' } })],
};

const FLOW = flowOf(NODES, { components: [PART] });
const FLEX = { ...FLOW, flex_mode: true };

function viewIn(name, flow = FLOW) {
  const { agent } = readAgentFile(JSON.stringify(flow));
  return compose(agent, stageNamed(agent, name), (each) => ({ item: 'a lamp' })[each]);
}

const namesIn = (...where) => viewIn(...where).tools.map(({ name }) => name);

test('a node offers its tools, its prompt edges and the global conditions', () => {
  expect(viewIn('n1').tools.map(({ name, description }) => [name, description])).toEqual([
    ['look_up', 'Finds an order.'],
    ['hang_up', ''],
    ['transition_to_Find_it', 'Asks about a lamp.'],
    ['transition_to_Find_it_2', 'Complains.'],
    ['jump_to_Hours', 'Asks for the hours.'],
  ]);
});

test('its prompt has its instruction, its examples and those of global nodes', () => {
  expect(systemPrompt(viewIn('n1')).split('\n\n')).toEqual([
    'Be brief.',
    '## Current Node: Front desk',
    'Talk in n1.',
    '### Example\nCaller: Where is it?\nThen move to Find it.',
    '### Example\nCaller: Hours ago!\nDo not call jump_to_Hours for this.',
  ]);
});

test.each([
  ['a function node has its tool', 'n2', ['look_up', 'jump_to_Hours']],
  ['a global node has its way back, and no jump to itself', 'n3', ['go_back']],
  ['an always edge hides the others', 'n4', ['jump_to_Hours']],
  ["a component adds its global nodes to the flow's", 'part/p1', ['jump_to_Hours', 'jump_to_p2']],
])('%s', (_what, name, offered) => {
  expect(namesIn(name)).toEqual(offered);
});

test('flex mode is one prompt, with every tool and a move to every node', () => {
  expect(systemPrompt(viewIn('n4', FLEX))).toContain(
    '## Node: Front desk\nTalk in n1.\n- Asks about a lamp. -> Find it\n',
  );
  expect(namesIn('n4', FLEX)).toEqual([
    'look_up',
    'hang_up',
    ...['Front_desk', 'Find_it', 'Hours', 'n4'].map((word) => `transition_to_${word}`),
  ]);
});

test('in flex mode a function node names the tool that the model must call', () => {
  expect(systemPrompt(viewIn('n4', FLEX))).toContain('## Node: Find it\nCall look_up.');
});

describe.each([
  ['a flow', FLOW],
  ['a flex flow', FLEX],
])('the cost of a node in %s', (_kind, flow) => {
  const byLength = (text) => text.length;
  const totalsOf = ({ agent }, count) =>
    agent.stages.map((stage) => costOfStage(agent, stage, count).total);
  const edited = (file, from, to) =>
    readAgentFile(JSON.stringify(flow).replace(from, to), { declared: true, previous: file });

  test('is that of its view', () => {
    const { agent } = readAgentFile(JSON.stringify(flow));
    for (const stage of agent.stages) {
      const { parts, tools } = compose(agent, stage);
      const costs = [
        ...parts.map(({ text }) => text.length),
        ...tools.map((tool) => costOfTool(tool, byLength)),
      ];
      const total = costs.reduce((sum, each) => sum + each, 12);
      expect(costOfStage(agent, stage, byLength).total).toBe(total);
      expect(costOfStage(agent, stage, boundBySize).total).toBeGreaterThanOrEqual(total);
    }
  });

  test('is counted again only for the node that was typed in', () => {
    const counted = [];
    const count = (text) => counted.push(text);
    const file = readAgentFile(JSON.stringify(flow));
    totalsOf(file, count);
    counted.length = 0;

    totalsOf(edited(file, 'Talk in n4.', 'Talk in n4!'), count);

    expect(counted.filter((text) => text.includes('n4!'))).toHaveLength(1);
    expect(counted.filter((text) => !text.includes('n4'))).toEqual([]);
  });

  test.each([
    ['a node that it leads to', 'Find it', 'Find the order'],
    ['a tool that another node runs', 'look_up', 'look_up_the_order'],
  ])('follows the name of %s', (_what, from, to) => {
    const file = readAgentFile(JSON.stringify(flow));
    totalsOf(file, byLength);
    const renamed = edited(file, from, to);

    expect(totalsOf(renamed, byLength)).toEqual(totalsOf(edited(undefined, from, to), byLength));
  });
});
