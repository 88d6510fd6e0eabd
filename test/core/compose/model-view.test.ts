import { expect, test } from 'vitest';
import { compose, systemPrompt } from '../../../core/compose/model-view';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { textOf } from '../../support/marked';

function viewOf(source, variables = {}) {
  const { agent } = readAgentFile(textOf(source));
  const values = new Map(Object.entries(variables));
  return compose(agent, agent.stages[0], (name) => values.get(name));
}

const SIZE = { type: 'object', properties: { size: { type: 'number' } }, required: ['size'] };

test('a state gives its heading, prompt, tools and transitions after the general ones', () => {
  const view = viewOf(
    {
      general_prompt: 'You work at {{place}}.',
      general_tools: [{ type: 'end_call', name: 'hang_up' }],
      states: [
        {
          name: 'welcome',
          state_prompt: 'Greet {{guest}}.',
          tools: [{ type: 'custom', name: 'hours', description: 'Hours of {{place}}.' }],
          edges: [
            { destination_state_name: 'booking', description: 'Wants a table.', parameters: SIZE },
          ],
        },
      ],
    },
    { place: 'The Mill' },
  );
  const none = { type: 'object', properties: {} };
  expect(systemPrompt(view)).toBe(
    'You work at The Mill.\n\n## Current State: welcome\n\nGreet {{guest}}.',
  );
  expect(
    view.tools.map((tool) => [tool.name, tool.description, tool.parameters, tool.action.kind]),
  ).toEqual([
    ['hang_up', '', none, 'end'],
    ['hours', 'Hours of The Mill.', none, 'call'],
    ['transition_to_booking', 'Wants a table.', SIZE, 'move'],
  ]);
});

test('a single-prompt agent has no heading', () => {
  expect(systemPrompt(viewOf({ general_prompt: 'Be brief.' }))).toBe('Be brief.');
});

test("in Dialgem a state's tool replaces the general one", () => {
  const { tools } = viewOf({
    agent_type: 'multi_prompt',
    general_tools: [{ name: 'hours', description: 'general' }],
    states: [{ name: 'welcome', tools: [{ name: 'hours', description: 'own' }] }],
  });
  expect(tools.map((tool) => tool.description)).toEqual(['own']);
});

test('the model is not asked for constants', () => {
  const parameters = {
    ...SIZE,
    properties: { ...SIZE.properties, site: { const: 'mill' } },
    required: ['size', 'site'],
  };
  expect(
    viewOf({ general_tools: [{ type: 'custom', name: 'book', parameters }] }).tools[0].parameters,
  ).toEqual(SIZE);
});

test('names that endpoints refuse get distinct, valid aliases', () => {
  const names = [
    'prise de rendez-vous',
    'réservation',
    'reservation',
    '予約',
    '取消',
    `${'a'.repeat(60)}1`,
    `${'a'.repeat(60)}2`,
  ];
  const edges = names.map((name) => ({ destination_state_name: name }));
  const aliases = viewOf({ states: [{ name: 'a', edges }] }).tools.map((tool) => tool.functionName);
  expect(new Set(aliases).size).toBe(names.length);
  expect(aliases.filter((alias) => !/^[\w-]{1,64}$/.test(alias))).toEqual([]);
  expect(aliases[2]).toBe('transition_to_reservation');
});
