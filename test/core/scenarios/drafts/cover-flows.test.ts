import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { coverageOf } from '../../../../core/scenarios/coverage';
import { coverTheRest } from '../../../../core/scenarios/drafts/cover-the-rest';
import { edgeTo, flowOf, node, otherwise, say, talk } from '../../../support/flow-builder';
import { agentOf } from '../../runtime/call';
import { orderDesk, phoneMenu, when } from '../flows';
import { replay, scenarioOf } from '../rig';

const VET_LINE = readFileSync(
  new URL('../../../../examples/vet-line.agent.json', import.meta.url),
  'utf8',
);

async function cover(flow, existing = []) {
  const tests = existing.map((each) => ({
    scenario: scenarioOf(each).scenario,
    recording: undefined,
  }));
  const { drafts, notes } = await coverTheRest(agentOf(flow), tests);
  return { scenarios: drafts.map(({ name, fields }) => ({ name, ...fields })), notes };
}

/** Runs the drafts as they are, with no model, and gives the edges that they miss. */
async function missedByDrafts(agent) {
  const { scenarios } = await cover(agent);
  const results = await Promise.all(scenarios.map((each) => replay(each, undefined, { agent })));
  expect(results.map(({ message }) => message)).toEqual(scenarios.map(() => ''));
  const { edges } = coverageOf(
    agentOf(agent),
    results.map(({ events }) => events),
  );
  return edges.filter(({ count }) => count === 0).map(({ label }) => label);
}

const branch = (id, edges, rest) => node(id, 'branch', { edges, ...otherwise(rest) });
const end = (id) => node(id, 'end');

it('the drafts for a flow that decides everything pass as they are, and cover it', async () => {
  expect(await missedByDrafts(phoneMenu())).toEqual([]);
});

it.each([
  ['phone menu', phoneMenu()],
  ['order desk', orderDesk()],
  ['example', VET_LINE],
])('a second run drafts nothing: %s', async (_name, flow) => {
  const { scenarios, notes } = await cover(flow);
  expect(scenarios.flatMap((each) => scenarioOf(each).scenario.problems)).toEqual([]);
  expect(notes).toEqual([]);
  expect(await cover(flow, scenarios)).toEqual({ scenarios: [], notes: [] });
});

it('takes a longer way where the shortest rules a later equation out', async () => {
  const flow = flowOf([
    branch('first', [when('second', [['{{age}}', '<', '18']])], 'detour'),
    branch('detour', [], 'second'),
    branch('second', [when('senior', [['{{age}}', '>=', '65']])], 'rest'),
    end('senior'),
    end('rest'),
  ]);
  expect(await missedByDrafts(flow)).toEqual([]);
});

it("puts a value into a code node's result, or leaves it out", async () => {
  const flow = flowOf([
    node('score', 'code', {
      code: 'return {};',
      wait_for_result: true,
      response_variables: { risk: 'result.risk' },
      edges: [when('high', [['{{risk}}', '>', '0.5']]), when('low', [['{{risk}}', 'exists']])],
      ...otherwise('none'),
    }),
    ...['high', 'low', 'none'].map(end),
  ]);
  expect(await missedByDrafts(flow)).toEqual([]);
});

it('names an edge that no values lead along', async () => {
  const edges = [when('a', [['{{n}}', '>', '1']]), when('b', [['{{n}}', '>', '2']])];
  const flow = flowOf([branch('test', edges, 'c'), ...['a', 'b', 'c'].map(end)]);
  expect((await cover(flow)).notes).toEqual(['No call was found that takes "test → b".']);
});

it("drafts nothing for a state's repeated edge, which no call takes", async () => {
  const edge = { destination_state_name: 'b' };
  const { scenarios, notes } = await cover({
    states: [{ name: 'a', edges: [edge, edge] }, { name: 'b' }],
  });
  expect([scenarios.map(({ name }) => name), notes]).toEqual([['a → b'], []]);
});

it('says what to arrange where it finds no values', async () => {
  const flow = flowOf([
    branch('test', [when('a', [['{{n}}', '>', '{{m}}']])], 'b'),
    end('a'),
    end('b'),
  ]);
  const [{ description }] = (await cover(flow)).scenarios;
  expect(description).toBe('TODO: choose values so that {{n}} > {{m}} is true.');
});

it('tells the caller what an extraction must find, and no move that the file decides', async () => {
  const variables = [{ name: 'size', type: 'enum', description: 'How big.', choices: ['S', 'L'] }];
  const flow = flowOf([
    talk('ask', { edges: [edgeTo('note', 'The size is known.')] }),
    node('note', 'extract_dynamic_variables', {
      variables,
      edges: [when('small', [['{{size}}', '==', 'S']])],
      ...otherwise('large'),
    }),
    say('small', 'Small.'),
    say('large', 'Large.'),
  ]);
  const { scenarios } = await cover(flow);
  expect(scenarios.map(({ user_prompt }) => user_prompt.split('\n').slice(1, -1))).toEqual([
    ['1. The size is known.', '2. From what you have said, size is "S".'],
    ['1. The size is known.', '2. From what you have said, size is "L".'],
  ]);
});
