import { describe, expect, test } from 'vitest';
import { parseAnyMocks } from '../../../core/scenarios/mocks';
import { withTools } from '../runtime/call';
import { call, mock, record, REPAIR, REPAIR_REPLIES, replay, run } from './rig';

const slotAt = (time) => mock('find_slot', `{"slots":[{"time":"${time}"}]}`);
const fileOf = (mocks) => ({ fileName: 'a.mocks.json', text: '', mocks });
const BARE = { name: 'bare', turns: REPAIR.turns };
const expecting = (variables) => ({ ...BARE, expect: { variables } });

describe('the top of a test file', () => {
  const shared = {
    dynamic_variables: { shop: 'Spokes', city: 'Leeds', tier: 'gold' },
    tool_mocks: [slotAt('8:00')],
  };

  test('gives a scenario its variables and mocks', async () => {
    const result = await run(expecting({ shop: 'Spokes', slot: '8:00' }), REPAIR_REPLIES, {
      shared,
    });
    expect(result.failures).toEqual([]);
  });

  test("yields to the scenario's own", async () => {
    const scenario = {
      ...expecting({ shop: 'Cogs', city: 'Leeds', tier: null, slot: '7:00' }),
      dynamic_variables: { shop: 'Cogs', tier: null },
      tool_mocks: [slotAt('7:00')],
    };
    expect((await run(scenario, REPAIR_REPLIES, { shared })).failures).toEqual([]);
  });

  test('has expectations that count besides, and that are enough', async () => {
    const options = { shared: { ...shared, expect: { never_says: 'nine' } } };
    const both = await run({ ...BARE, expect: { ended: false } }, REPAIR_REPLIES, options);
    expect(both.failures.map(({ at }) => at)).toEqual(['false', '"nine"']);
    expect((await run(BARE, ['Yes?', 'Bye.'], options)).status).toBe('passed');
  });

  test('keeps a scenario from running if it rules out a slip', async () => {
    const result = await run(REPAIR, [], { shared: { expect: { never_visits: ['biling'] } } });
    expect([result.status, result.failures[0].at]).toEqual(['error', '"biling"']);
  });

  test('takes over a mock without making the recording stale', async () => {
    const { tool_mocks, ...rest } = REPAIR;
    expect((await replay(rest, await record(), { shared: { tool_mocks } })).status).toBe('passed');
  });
});

describe("the agent's mocks file", () => {
  const agentMocks = fileOf([slotAt('6:00')]);

  test('answers only what the test does not', async () => {
    const results = [
      await run(expecting({ slot: '6:00' }), REPAIR_REPLIES, { agentMocks }),
      await run(expecting({ slot: '8:00' }), REPAIR_REPLIES, {
        agentMocks,
        shared: { tool_mocks: [slotAt('8:00')] },
      }),
    ];
    expect(results.flatMap(({ failures }) => failures)).toEqual([]);
  });

  test('does not fail a transfer that a test leaves to succeed', async () => {
    const scenario = { name: 'a', turns: [{ user: 'A person.' }], expect: { ended: true } };
    const { status } = await run(scenario, [call('to_desk')], {
      agent: withTools({ type: 'transfer_call', name: 'to_desk' }),
      agentMocks: fileOf([{ ...mock('to_desk', 'Busy.'), result: false }]),
    });
    expect(status).toBe('passed');
  });

  test('is blamed only by a scenario that needs it', async () => {
    const options = { agentMocks: fileOf({ reason: 'Mock 1 needs a "tool_name".' }) };
    expect((await run(REPAIR, REPAIR_REPLIES, options)).status).toBe('passed');
    expect((await run(expecting({ slot: '' }), REPAIR_REPLIES, options)).message).toContain(
      'a.mocks.json cannot be used. Mock 1 needs a "tool_name". A test never',
    );
  });
});

describe('a test file as the mocks of a chat', () => {
  const parse = (scenario) =>
    parseAnyMocks(
      JSON.stringify({ agent: 'a', scenarios: [scenario], tool_mocks: [slotAt('8:00')] }),
    );

  test('gives those at its top first', () => {
    expect(parse(REPAIR)).toEqual([slotAt('8:00'), slotAt('9:00')]);
  });

  test('is refused if a mock may be lost', () => {
    expect(parse({ ...BARE, tool_mock: [] })).toEqual({
      reason: 'Line 1: There is no field "tool_mock". Did you mean "tool_mocks"?',
    });
  });
});
