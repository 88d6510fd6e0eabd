import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { CONTEXT_TOKENS, startLlamaServer } from './llama-server';

const KEY = 'live-test-key';

const SHOP = {
  general_prompt: 'You answer the phone for a bicycle shop. Be brief.',
  start_speaker: 'user',
  starting_state: 'greeting',
  states: [
    {
      name: 'greeting',
      state_prompt: 'When the caller asks about an order, call transition_to_order_status.',
      edges: [
        {
          destination_state_name: 'order_status',
          description: 'The caller asks about an order.',
          parameters: {
            type: 'object',
            properties: { order_number: { type: 'string', description: 'The order number.' } },
            required: ['order_number'],
          },
        },
      ],
    },
    {
      name: 'order_status',
      state_prompt: 'Tell the caller that order {{order_number}} arrives on Thursday.',
    },
  ],
};

let server;

beforeAll(async () => {
  server = await startLlamaServer(KEY);
});

afterAll(() => server?.stop());

async function chat(agent, key = KEY) {
  const cwd = folderWith({ 'shop.agent.json': agent });
  const args = ['chat', 'shop.agent.json', '--base-url', server.url, '--transcript', 'call.json'];
  const input = 'Where is my order 4417?\n';
  return { cwd, ...(await runCli(args, { cwd, input, env: { OPENAI_API_KEY: key } })) };
}

test('a real model takes an edge, passes its value and answers from the new state', async () => {
  const { cwd, code, stdout, stderr } = await chat(SHOP);
  console.log(stderr + stdout);
  expect(code).toBe(0);
  expect(stderr + stdout).toContain(basename(process.env.AGENT_JSON_GGUF));

  const call = JSON.parse(readFileSync(join(cwd, 'call.json'), 'utf8'));
  const items = call.transcript_with_tool_calls;
  expect(items).toContainEqual(
    expect.objectContaining({ role: 'node_transition', new_node_name: 'order_status' }),
  );
  expect(call.collected_dynamic_variables.order_number).toBe('4417');
  expect(items.at(-1)).toMatchObject({ role: 'agent', content: expect.stringMatching(/Thursday/) });
});

test('a wrong key is named as the cause, and not shown', async () => {
  const { code, stdout, stderr } = await chat(SHOP, 'not-the-key');
  expect(code).toBe(1);
  expect(stderr).toContain('refused the API key (HTTP 401)');
  expect(stderr + stdout).not.toContain('not-the-key');
});

test('a prompt that overflows the context is named as the cause', async () => {
  const { code, stderr } = await chat({
    ...SHOP,
    general_prompt: 'word '.repeat(2 * CONTEXT_TOKENS),
  });
  expect(code).toBe(1);
  expect(stderr).toContain("could not fit the conversation in the model's context");
});
