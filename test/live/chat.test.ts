import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readAgentAt } from '../../core/api/read-agent';
import { saveChatAsTest } from '../../core/api/tests/drafts';
import { draftFromChat } from '../../core/scenarios/drafts/chat-draft';
import { diskFiles } from '../../disk/files';
import { folderWith, runCli } from '../support/cli';
import { CONTEXT_TOKENS, startLlamaServer } from './llama-server';
import { importCall } from '../support/import-call';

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

/** The model chooses an edge, and must then call the extraction. The file decides the rest. */
const SHOP_FLOW = {
  global_prompt: 'You answer the phone for a bicycle shop. Be brief.',
  model_choice: { type: 'cascading', model: 'gpt-4.1' },
  start_speaker: 'user',
  start_node_id: 'greeting',
  nodes: [
    {
      id: 'greeting',
      name: 'greeting',
      type: 'conversation',
      instruction: { type: 'prompt', text: 'Find out what the caller wants.' },
      edges: [
        {
          id: 'asks',
          destination_node_id: 'order_lookup',
          transition_condition: { type: 'prompt', prompt: 'The caller asks about an order.' },
        },
      ],
    },
    {
      id: 'order_lookup',
      name: 'order_lookup',
      type: 'extract_dynamic_variables',
      variables: [{ type: 'string', name: 'order_number', description: 'The order number.' }],
      else_edge: {
        id: 'noted',
        destination_node_id: 'order_status',
        transition_condition: { type: 'prompt', prompt: 'Else' },
      },
    },
    {
      id: 'order_status',
      name: 'order_status',
      type: 'conversation',
      instruction: { type: 'static_text', text: 'Order {{order_number}} arrives on Thursday.' },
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

/** As Save as Test does, with the chat read back from its transcript. */
async function saveAsTest(cwd) {
  const agent = await readAgentAt(diskFiles, join(cwd, 'shop.agent.json'));
  const call = importCall(readFileSync(join(cwd, 'call.json'), 'utf8'), agent);
  expect(call).not.toHaveProperty('reason');
  const draft = await draftFromChat(agent, call.events);
  expect(draft).not.toHaveProperty('reason');
  const path = join(cwd, 'shop.agent.test.json');
  const destination = { path, text: '', agentPath: './shop.agent.json' };
  expect(await saveChatAsTest(diskFiles, destination, agent, draft)).not.toHaveProperty('reason');
}

async function resultsOfTest(cwd, ...options) {
  const env = { OPENAI_API_KEY: KEY };
  const { stdout } = await runCli(['test', '--format', 'json', ...options], { cwd, env });
  return JSON.parse(stdout).results;
}

test.each([
  ['a flow', SHOP_FLOW],
  ['states', SHOP],
])(
  'a real model finds its way through %s, in a chat and in the test saved from it',
  async (_, agent) => {
    const { cwd, code, stdout, stderr } = await chat(agent);
    console.log(stderr + stdout);
    expect(code).toBe(0);
    expect(stderr + stdout).toContain(basename(process.env.AGENT_JSON_GGUF));

    const call = JSON.parse(readFileSync(join(cwd, 'call.json'), 'utf8'));
    const items = call.transcript_with_tool_calls;
    expect(items).toContainEqual(
      expect.objectContaining({ role: 'node_transition', new_node_name: 'order_status' }),
    );
    expect(call.collected_dynamic_variables.order_number).toBe('4417');
    expect(items.at(-1)).toMatchObject({
      role: 'agent',
      content: expect.stringMatching(/Thursday/),
    });

    await saveAsTest(cwd);
    const passed = { status: 'passed', path: expect.arrayContaining(['order_status']) };
    expect(await resultsOfTest(cwd, '--replay')).toMatchObject([{ ...passed, tokens: null }]);
    expect(await resultsOfTest(cwd, '--base-url', server.url)).toMatchObject([
      { ...passed, tokens: { reply: expect.any(Number) } },
    ]);
  },
);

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
