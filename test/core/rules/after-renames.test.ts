import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { semanticTokens } from '../../../core/features/navigation/semantic-tokens';
import { checkFile } from '../../../core/rules/check-file';
import { loadCounter } from '../../../core/tokens/load-counter';

await loadCounter();

// Small agents in which names are easy to confuse, and in which prose, edges and findings all name stages.

const NAMES = [
  ...['pay', 'payment', 'payments', 'pay_now', 'Pay Now', 'pay_now!', 'pay_now_2', 'ｐａｙ_now'],
  ...['booking', 'book_table', 'welcome', 'goodbye', 'find_table', 'n1', 'a "b"', ''],
  'ask_for_the_day_the_time_and_the_size_of_their_party',
];
const SENTENCES = [
  'Transition to [@].',
  'Go to the @ state.',
  'At any point, transition to [@].',
  'Go to [booking]. There, transition to [@].',
  'Call `@`.',
  'Greet {{guests}}.',
  'Be brief.',
];
const MOST_STAGES = 5;

const name = fc.constantFrom(...NAMES);
const index = fc.nat(MOST_STAGES - 1);
const prompt = fc
  .array(fc.tuple(fc.constantFrom(...SENTENCES), name), { maxLength: 2 })
  .map((parts) => parts.map(([sentence, each]) => sentence.replace('@', each)).join(' '));
const stage = fc.record({
  prompt,
  // A stage, or a name that may be no stage's.
  exits: fc.array(fc.oneof({ arbitrary: index, weight: 5 }, name), { maxLength: 3 }),
  setsGuests: fc.boolean(),
  type: fc.constantFrom('subagent', 'subagent', 'subagent', 'subagent', 'code', 'global'),
});
const sketch = fc.record({
  general: prompt,
  stages: fc.array(stage, { minLength: MOST_STAGES, maxLength: MOST_STAGES }),
  names: fc.uniqueArray(name, { minLength: MOST_STAGES, maxLength: MOST_STAGES }),
  // Most stages come near this line, so a finding shows their count.
  billingTokens: fc.constantFrom(25, 50, 4000),
});
const renames = fc.array(
  fc.record({ index, name, isChecked: fc.constantFrom(true, true, false) }),
  {
    minLength: 1,
    maxLength: 6,
  },
);

const FIND_TABLE = {
  type: 'custom',
  name: 'find_table',
  url: 'https://tables.test/find',
  response_variables: { guests: 'guests' },
};

function asStates({ general, stages, names: firstNames }, names) {
  return {
    general_prompt: general,
    general_tools: [],
    starting_state: firstNames[0],
    states: stages.map(({ prompt, exits, setsGuests }, at) => ({
      name: names[at],
      state_prompt: prompt,
      tools: setsGuests ? [FIND_TABLE] : [],
      edges: exits.map((to) => ({ destination_state_name: firstNames[to] ?? to })),
    })),
  };
}

function asFlow({ general, stages }, names) {
  return {
    global_prompt: general,
    start_node_id: 'n0',
    tools: [{ ...FIND_TABLE, tool_id: 'find' }],
    nodes: stages.map(({ prompt, exits, setsGuests, type }, at) => ({
      id: `n${at}`,
      name: names[at],
      type: type === 'code' ? type : 'subagent',
      instruction: { type: 'prompt', text: prompt },
      tool_ids: setsGuests ? ['find'] : [],
      global_node_setting: type === 'global' ? { condition: 'They ask for it.' } : undefined,
      edges: exits.map((to, number) => ({
        id: `e${at}-${number}`,
        destination_node_id: typeof to === 'number' ? `n${to}` : to,
        transition_condition: { type: 'prompt', prompt: 'They are ready for it.' },
      })),
    })),
  };
}

function resultsOf(file, config) {
  const { findings } = checkFile(file, config);
  return {
    findings: findings.map((each) => ({ ...each, fixes: Boolean(each.fixes), reword: null })),
    colours: semanticTokens(file.agent),
  };
}

test.each([
  ['states', asStates],
  ['nodes', asFlow],
])(
  'after any of its %s are renamed, an agent has the findings of a fresh check',
  (_kind, write) => {
    fc.assert(
      fc.property(fc.noBias(sketch), fc.noBias(renames), (agent, edits) => {
        const config = { rules: {}, billingTokens: agent.billingTokens };
        let { names } = agent;
        let file = readAgentFile(JSON.stringify(write(agent, names)));
        resultsOf(file, config);
        for (const edit of edits) {
          names = names.with(edit.index, edit.name);
          const text = JSON.stringify(write(agent, names));
          file = readAgentFile(text, { declared: true, previous: file });
          if (edit.isChecked) {
            expect(resultsOf(file, config)).toEqual(resultsOf(readAgentFile(text), config));
          }
        }
      }),
      { numRuns: 400 },
    );
  },
);
