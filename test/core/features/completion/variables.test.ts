import { expect, test } from 'vitest';
import { shortcutAgent } from '../../../support/shortcut-agent';
import { accept, labelsAt, proposalsAt } from './completing';

async function rowsAt(agent, options = {}) {
  const proposals = await proposalsAt(agent, options);
  return proposals.map(({ label, detail }) => `${label}: ${detail}`);
}

test('lists what is set here first, then the rest, then what the platform sets', async () => {
  const agent = shortcutAgent({ welcome: 'Hi {{nickname}}.', verify: '{{$0' });
  expect((await rowsAt(agent, { inputs: ['campaign'] })).slice(0, 7)).toEqual([
    'shop: default',
    'topic: edge from welcome +1',
    'campaign: input',
    'nickname: used elsewhere',
    'member_id: not set here · edge from verify',
    'slot_id: not set here · tool book_slot',
    'current_agent_state: system',
  ]);
});

test('marks what a route or the model may leave unset', async () => {
  expect((await rowsAt(shortcutAgent({ booking: '{{$0' }))).slice(0, 4)).toEqual([
    'shop: default',
    'slot_id: tool book_slot',
    'topic: optional · edge from welcome +1',
    'member_id: some routes · edge from verify',
  ]);
});

test.each([
  ['{{$0', '{{shop}}'],
  ['{{$0}}', '{{shop}}'],
  ['{{sh$0} now', '{{shop}} now'],
  ['{{s$0tore}} now', '{{shop}} now'],
  ['{{ $0 }}', '{{ shop }}'],
  ['{{ s$0.', '{{ shop }}.'],
  ['{{$0shop now', '{{shop}} now'],
  ['{{$0today', '{{shop}}today'],
  ['{{$0 and {{topic}}', '{{shop}} and {{topic}}'],
  ['{{topic}}{{$0', '{{topic}}{{shop}}'],
  ['{{oops and {{$0}}', '{{oops and {{shop}}'],
  ['{"at": {{$0}', '{"at": {{shop}}}'],
  ['{"at": {{$0}}}', '{"at": {{shop}}}'],
  ['"é"\n😀 {{$0\nnext', '"é"\n😀 {{shop}}\nnext'],
  ['{{current_time_{{$0', '{{current_time_{{shop}}}}'],
  ['{{current_time_{{$0}}', '{{current_time_{{shop}}}}'],
  ['{{current_time_{{$0}}}}', '{{current_time_{{shop}}}}'],
  ['{{a_{{$0}}_b}}', '{{a_{{shop}}_b}}'],
])('completes %j as %j', async (typed, expected) => {
  const result = await accept(shortcutAgent({ verify: typed }), 'shop');
  expect(JSON.parse(result).states[1].state_prompt).toBe(expected);
});

test('lists the time zones once their prefix is typed', async () => {
  const labels = await labelsAt(shortcutAgent({ verify: '{{$0' }));
  expect(labels.filter((label) => label.startsWith('current_hour_'))).toEqual([
    'current_hour_America/Los_Angeles',
  ]);
  const source = shortcutAgent({ verify: '{{current_hour_Europe/O$0' });
  expect(await accept(source, 'current_hour_Europe/Oslo')).toContain(
    '"{{current_hour_Europe/Oslo}}"',
  );
});

test('does not offer the half-typed name back', async () => {
  expect(await labelsAt(shortcutAgent({ verify: '{{sho$0}}' }))).not.toContain('sho');
});

test('works wherever variables are filled, and escapes the name', async () => {
  const agent = (url) => ({
    default_dynamic_variables: { 'a "b"': '' },
    general_tools: [{ type: 'custom', name: 't', url }],
  });
  expect(JSON.parse(await accept(agent('/{{$0'), 'a "b"'))).toEqual(agent('/{{a "b"}}'));
  expect(await labelsAt({ states: [{ name: '{{$0' }] })).toEqual([]);
});
