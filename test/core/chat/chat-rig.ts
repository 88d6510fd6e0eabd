import { Chat } from '../../../core/chat/chat';
import { readAgentFile, soundAgentOf } from '../../../core/dialects/agent-file';

export const MOVE = { calls: [{ name: 'transition_to_b', arguments: '{"size":2}' }] };
export const LOOK_UP = { calls: [{ name: 'look_up', arguments: '{"id":7}' }] };

export function agentText({ url = 'https://tool.example/', second = 'b', ...rest } = {}) {
  return JSON.stringify({
    general_prompt: 'General.',
    begin_message: 'Hello.',
    general_tools: [{ type: 'custom', name: 'look_up', url }],
    starting_state: 'a',
    states: [
      { name: 'a', state_prompt: 'In a.', edges: [{ destination_state_name: second }] },
      { name: second, state_prompt: 'Size {{size}}.' },
    ],
    ...rest,
  });
}

/**
 * A started chat, and the `world` around it, which a test may change. Without `replies` it walks.
 * A reply may be a function of the port's options.
 */
export async function startChat(changes = {}) {
  const world = {
    text: agentText(),
    replies: undefined,
    mocks: [],
    allowedHosts: [],
    consents: false,
    ban: undefined,
    ...changes,
  };
  const model = {
    async reply(_request, options) {
      const reply = world.replies.shift();
      return {
        text: '',
        calls: [],
        ...(typeof reply === 'function' ? await reply(options) : reply),
      };
    },
  };
  const ports = {
    agent: () => soundAgentOf(readAgentFile(world.text)),
    modelFor: () => world.replies && model,
    modelLabel: () => ({ isWalk: !world.replies, label: 'picked', detail: '' }),
    mocks: {
      fileName: 'a.mocks.json',
      read: async () => world.mocks,
      add: async (mock) => void world.mocks.push(mock),
    },
    liveCalls: {
      ban: world.ban,
      isAllowed: (host) => world.allowedHosts.includes(host),
      askConsent: async () => world.consents,
      signingKey: async () => undefined,
    },
    onChange() {},
    onText() {},
  };
  const chat = new Chat({ inputs: {} }, ports);
  await chat.start({ inputs: {}, state: changes.state });
  return { chat, world, ports };
}

export const activityOf = (chat) => chat.view().call.activity;

/** The conversation in short: what was said, and the kind of everything else. */
export const linesOf = (chat) =>
  chat.view().call.blocks.flatMap(({ entries }) => entries.map(({ text, kind }) => text ?? kind));

export const never = () => new Promise(() => {});
