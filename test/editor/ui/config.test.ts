import { expect } from 'vitest';
import { test } from '../support/ui-test.mjs';

const CONFIG = 'configured/agent-json.config.json';
const AGENT = {
  general_tools: [{ type: 'end_call', name: 'end_call' }],
  starting_state: 'greet',
  states: [
    { name: 'greet', edges: [{ destination_state_name: 'greet', description: 'They ask again.' }] },
  ],
};

test('follows the config on disk, and shows each of its mistakes once', async ({ editor }) => {
  const agentProblems = expect.poll(() => editor.problems('configured/a.agent.json'));
  await editor.open('configured/a.agent.json', AGENT);
  await agentProblems.toEqual(['Warning self-edge']);

  await editor.writeFile(CONFIG, {
    rules: { 'self-edge': 'error', 'self-egde': 'off' },
    input: [],
  });
  await agentProblems.toEqual(['Error self-edge', 'Warning invalid-config']);

  await editor.open(CONFIG);
  await expect
    .poll(() => editor.problems(CONFIG))
    .toEqual(['Error invalid-config', 'Warning Property input is not allowed.']);
});
