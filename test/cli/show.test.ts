import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';

const AGENT = {
  general_prompt: 'Be brief.',
  general_tools: [{ type: 'end_call', name: 'hang_up', description: 'After goodbye.' }],
  starting_state: 'welcome',
  states: [
    { name: 'booking', state_prompt: 'Ask for\n```\na day.\u001b[2J' },
    {
      name: 'welcome',
      state_prompt: 'Greet {{caller}}.',
      edges: [{ destination_state_name: 'booking', description: 'They want a table.' }],
    },
  ],
};

const show = (agent, ...args) =>
  runCli(['show', 'a.agent.json', ...args], { cwd: folderWith({ 'a.agent.json': agent }) });

test('shows the starting state', async () => {
  const { code, stdout } = await show(AGENT);
  expect(code).toBe(0);
  expect(stdout).toMatchInlineSnapshot(`
    "# What the model sees in \`welcome\`

    | Tokens | Part
    | -----: | :---
    |      3 | General prompt
    |      5 | State heading
    |      6 | State prompt
    |     12 | General tool \`hang_up\`
    |     15 | Edge \`transition_to_booking\`
    |     12 | Tool list overhead
    |     53 | **Total**
    | 32,768 | Platform's limit

    Prompts are counted exactly (o200k_base), and tools are estimated. Variables are not filled in.

    ## System prompt

    \`\`\`markdown
    Be brief.

    ## Current State: welcome

    Greet {{caller}}.
    \`\`\`

    ## Tools

    \`\`\`json
    {
      "name": "hang_up",
      "description": "After goodbye.",
      "parameters": {
        "type": "object",
        "properties": {}
      }
    }
    \`\`\`

    \`\`\`json
    {
      "name": "transition_to_booking",
      "description": "They want a table.",
      "parameters": {
        "type": "object",
        "properties": {}
      }
    }
    \`\`\`
    "
  `);
});

test('the JSON holds the exact prompt, and the total of the tokens command', async () => {
  const report = JSON.parse((await show(AGENT, '--state', 'booking', '--format', 'json')).stdout);
  expect(report.systemPrompt).toBe(
    `Be brief.\n\n## Current State: booking\n\n${AGENT.states[0].state_prompt}`,
  );
  expect(report.tools).toMatchObject([{ name: 'hang_up', scope: 'general' }]);
  const cwd = folderWith({ 'a.agent.json': AGENT });
  const tokens = await runCli(['tokens', 'a.agent.json', '--format', 'json'], { cwd });
  expect(report.total).toBe(JSON.parse(tokens.stdout).states[0].total);
});

test('a prompt can neither end its block nor steer the terminal', async () => {
  const { stdout } = await show(AGENT, '--state', 'booking');
  expect(stdout).toContain('Ask for\n```\na day.\\u001b[2J\n````\n');
  expect((await show(AGENT, '--outline')).stdout).toContain('    a day.\\u001b[2J\n');
});

test('a single-prompt agent needs no state', async () => {
  const { stdout } = await show({ system_prompt: 'Be brief.' }, '--format', 'json');
  expect(JSON.parse(stdout)).toEqual({
    state: null,
    systemPrompt: 'Be brief.',
    parts: [{ role: 'general', tokens: 3 }],
    tools: [],
    total: 3,
    limit: null,
  });
});

test.each([
  [AGENT, ['--state', 'bookng'], 'no state named "bookng". Did you mean "booking"?'],
  [AGENT, ['--state', 'x'], 'The agent has "booking" and "welcome".'],
  [{ general_prompt: 'Hi.' }, ['--state', 'x'], 'The agent has no named states.'],
  [{ ...AGENT, starting_state: 'x' }, [], 'choose one with --state'],
  ['{"general_prompt": "', [], 'syntax error on line 1'],
  [AGENT, ['--outline', '--state', 'booking'], 'cannot be used with'],
])('says what is wrong (%#)', async (agent, args, message) => {
  const { code, stdout, stderr } = await show(agent, ...args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(message);
});
