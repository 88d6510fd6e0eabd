import { describe, expect, test } from 'vitest';
import { PROSE_RULES } from '../../../../core/rules/prose';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { findingsIn, summaryOf } from '../../../support/findings';
import { textOf } from '../../../support/marked';
import { edgeTo, garage } from '../../../support/prose-agents';

const summary = (agent) => summaryOf(PROSE_RULES, agent);

async function onlyFinding(agent) {
  const findings = (await findingsIn(agent)).filter(({ rule }) =>
    PROSE_RULES.some(({ id }) => id === rule),
  );
  expect(findings).toHaveLength(1);
  return findings[0];
}

/** The agent after each fix, by its title. Every fix must leave the prose rules content. */
async function fixed(agent) {
  const results = {};
  for (const { title, edits } of (await onlyFinding(agent)).fixes()) {
    const text = applyEdits(textOf(agent), edits);
    expect(await summary(text), title).toEqual([]);
    results[title] = JSON.parse(text);
  }
  return results;
}

describe('tools that the file does not show', () => {
  const BOTH = 'Call check_stock. Call book_service.';
  const ELSEWHERE = 'unavailable-tool «book_service»';
  const dialgem = (rest) => garage(BOTH, { agent_type: 'multi_prompt', ...rest });

  test("a partial update may have any general tool, but none with a state tool's name", async () => {
    expect(await summary(garage(BOTH, { general_tools: undefined }))).toEqual([
      `warning ${ELSEWHERE}`,
    ]);
  });

  test('an MCP server may supply any tool', async () => {
    const mcps = [{ url: 'https://example.com/mcp' }];
    expect(await summary(garage(BOTH, { mcps }))).toEqual([`warning ${ELSEWHERE}`]);
  });

  test("Dialgem's general functions may have any name, unless the file lists them", async () => {
    expect(await summary(dialgem({ general_tools: undefined }))).toEqual([`info ${ELSEWHERE}`]);
    expect(await summary(dialgem())).toEqual([
      'warning unavailable-tool «check_stock»',
      `warning ${ELSEWHERE}`,
    ]);
  });
});

describe('the general prompt', () => {
  test('may order what only some states can do', async () => {
    const general_prompt = 'To book, call book_service. When done, go to call_closure.';
    expect(await summary(garage('', { general_prompt }))).toEqual([]);
  });

  test('may not order what none can', async () => {
    const general_prompt = 'Call check_stock. Then transition to wrap_up.';
    expect(await summary(garage('', { general_prompt }))).toEqual([
      'warning unavailable-tool «check_stock»',
      'warning unknown-state-mention «wrap_up»',
    ]);
  });

  test('of a single-prompt agent may call its sections states', async () => {
    const agent = {
      general_prompt: 'Go to the closing state. Call check_stock.',
      general_tools: [],
    };
    expect(await summary(agent)).toEqual(['warning unavailable-tool «check_stock»']);
  });
});

describe('one mistake, one message', () => {
  test.each(['Go to [confirm].', 'Go to [confrim].'])(
    'a misspelled destination: %s',
    async (prompt) => {
      const agent = garage(prompt);
      agent.states[0].edges.push(edgeTo('confrim'));
      expect(await summary(agent)).toEqual([]);
    },
  );

  test('a duplicate state', async () => {
    const agent = garage('');
    agent.states.push({ name: 'main', state_prompt: 'Call find_car, then go to [booking].' });
    expect(await summary(agent)).toEqual([]);
  });

  test('an edge without a destination', async () => {
    const agent = garage('Go to [confirm].');
    agent.states[0].edges.push({ description: 'They agree.' });
    expect(await summary(agent)).toEqual([]);
  });
});

describe('messages and fixes', () => {
  test('an unknown state', async () => {
    const agent = garage('Größe "x"\nGo to [bookng]. Call transition_to_bookng.');
    expect((await onlyFinding(agent)).message).toBe(
      'The prompt sends the model to "bookng", which is not a state. Did you mean "booking"?',
    );
    const results = await fixed(agent);
    expect(results['Change to "booking"']).toEqual(
      garage('Größe "x"\nGo to [booking]. Call transition_to_booking.'),
    );
    const { states } = results['Create the state "bookng" and an edge to it'];
    expect([states.at(-1).name, states[0].edges.at(-1).destination_state_name]).toEqual([
      'bookng',
      'bookng',
    ]);
  });

  test('a tool in place of a state', async () => {
    expect((await onlyFinding(garage('Transition to end_call.'))).message).toContain(
      'a tool and not a state',
    );
  });

  test('a missing edge', async () => {
    const { states } = (await fixed(garage('Go to [confirm].')))['Add an edge to "confirm"'];
    expect(states[0].edges.at(-1).destination_state_name).toBe('confirm');
  });

  test('a misspelled tool', async () => {
    expect(await fixed(garage('Call find_cars.'))).toEqual({
      'Change to "find_car"': garage('Call find_car.'),
    });
  });

  test("another state's tool", async () => {
    const agent = garage('Call book_service.');
    expect((await onlyFinding(agent)).message).toContain('which it can only call in "booking".');
    const counts = Object.entries(await fixed(agent)).map(([title, { general_tools, states }]) => [
      title,
      [general_tools, states[0].tools, states[1].tools].map((tools) => tools.length),
    ]);
    expect(counts).toEqual([
      ['Copy "book_service" to this state', [1, 2, 1]],
      ['Move "book_service" to this state', [1, 2, 0]],
      ['Make "book_service" a general tool', [2, 1, 0]],
    ]);
  });
});
