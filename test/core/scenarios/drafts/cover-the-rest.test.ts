import { expect, test } from 'vitest';
import { addDrafts } from '../../../../core/scenarios/drafts/add-drafts';
import { addChatDraft, draftFromChat } from '../../../../core/scenarios/drafts/chat-draft';
import { coverTheRest } from '../../../../core/scenarios/drafts/cover-the-rest';
import { runScenario } from '../../../../core/scenarios/run-scenario';
import {
  agentFrom,
  calls,
  chatWith,
  edgeTo,
  NEW_FILE,
  says,
  shopSource,
} from '../../../support/drafts';

const shop = agentFrom(shopSource());

/** `{ a: 'bc' }` is a state `a` with edges to `b` and `c`. */
const agentWith = (edges) =>
  agentFrom({
    general_prompt: 'Help.',
    states: Object.entries(edges).map(([name, to]) => ({
      name,
      edges: [...to].map((each) => edgeTo(each)),
    })),
  });

const asTests = (drafts) => addDrafts(NEW_FILE, drafts).added.map((scenario) => ({ scenario }));
const namesOf = ({ drafts }) => drafts.map(({ name }) => name);

async function savedChat() {
  const events = await chatWith(shop, ['Bye', calls('transition_to_goodbye'), says('Bye.')]);
  const { added, recording } = await addChatDraft(
    NEW_FILE,
    shop,
    await draftFromChat(shop, events),
  );
  return { scenario: added[0], recording };
}

test('drafts only for the edges that no replay takes', async () => {
  expect(await coverTheRest(shop, [await savedChat()])).toEqual({
    notes: [],
    drafts: [
      {
        name: 'greeting → ordering → goodbye',
        fields: {
          dynamic_variables: { shop: 'TODO' },
          tool_mocks: [
            {
              tool_name: 'check_stock',
              input_match_rule: { type: 'any' },
              output: '{"stock":[{"count":"TODO"}]}',
            },
          ],
          user_prompt: [
            'You are the caller. Steer the call so that each of these comes true, in this order:',
            '1. The caller wants ordering. (Be ready to give: item.)',
            '2. The caller wants goodbye.',
            'Make up any details that you are asked for. Then say goodbye.',
          ].join('\n'),
          max_turns: 12,
          expect: { path: ['greeting', 'ordering', 'goodbye'] },
        },
      },
    ],
  });
});

test('a failing test covers nothing', async () => {
  const { scenario, recording } = await savedChat();
  const failing = { scenario, recording: { ...recording, steps: recording.steps.slice(0, 1) } };

  expect(
    (await runScenario(scenario, { agent: shop, mode: 'replay', ...failing })).status,
  ).not.toBe('passed');
  expect(namesOf(await coverTheRest(shop, [failing]))).toContain('greeting → goodbye');
});

test('its drafts are sound, and a second run adds none', async () => {
  const agent = agentWith({ a: 'bc', b: 'abc', c: 'd', d: 'c' });
  const tests = asTests((await coverTheRest(agent, [])).drafts);

  expect(tests.length).toBeGreaterThan(1);
  expect(tests.flatMap(({ scenario }) => scenario.problems)).toEqual([]);
  expect(await coverTheRest(agent, tests)).toEqual({ drafts: [], notes: [] });
});

test('rules out a detour where the call may go on past the route', async () => {
  const { drafts } = await coverTheRest(agentWith({ a: 'bc', b: 'c', c: 'd', d: '' }), []);

  expect(drafts.map(({ fields }) => fields.expect)).toEqual([
    { path: ['a', 'b', 'c', 'd'] },
    { visits: ['a', 'c'], never_visits: ['b'] },
  ]);
});

test('expects the exact path of a route that returns to a state', async () => {
  const { drafts } = await coverTheRest(agentWith({ a: 'b', b: 'a' }), []);

  expect(drafts.map(({ fields }) => fields.expect)).toEqual([{ path: ['a', 'b', 'a'] }]);
});

test('names the states that no call reaches', async () => {
  expect(await coverTheRest(agentWith({ a: '', b: 'a' }), [])).toEqual({
    drafts: [],
    notes: ['The edges out of "b" were left out: no call can get there.'],
  });
});

test('drafts 50 at a time, and gives a tool without variables a mock', async () => {
  const leaves = Array.from({ length: 53 }, (_, index) => `s${index}`);
  const agent = agentFrom({
    general_prompt: 'Help.',
    general_tools: [{ type: 'custom', name: 'log', url: 'https://shop.example' }],
    states: [
      { name: 'hub', edges: leaves.map((name) => edgeTo(name)) },
      ...leaves.map((name) => ({ name })),
    ],
  });
  const { drafts, notes } = await coverTheRest(agent, []);

  expect(drafts[0].fields.tool_mocks[0].output).toBe('{"result":"TODO"}');
  expect(notes).toEqual(['Draft again for 3 more edges.']);
  expect(namesOf(await coverTheRest(agent, asTests(drafts)))).toEqual([
    'hub → s50',
    'hub → s51',
    'hub → s52',
  ]);
});
