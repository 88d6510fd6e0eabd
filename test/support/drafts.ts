import { readAgentFile } from '../../core/dialects/agent-file';
import { Conversation } from '../../core/runtime/conversation';
import { drive } from '../../core/runtime/drive';
import { startEvent } from '../../core/runtime/start';

export const NEW_FILE = { text: '', agentPath: './shop.agent.json' };

export const edgeTo = (name, more = {}) => ({
  destination_state_name: name,
  description: `The caller wants ${name}.`,
  ...more,
});

export function shopSource() {
  return {
    general_prompt: 'You answer for {{shop}}.',
    begin_message: 'Hello.',
    general_tools: [{ type: 'end_call', name: 'end_call' }],
    starting_state: 'greeting',
    states: [
      {
        name: 'greeting',
        state_prompt: 'Greet.',
        edges: [
          edgeTo('ordering', {
            parameters: { type: 'object', properties: { item: { type: 'string' } } },
          }),
          edgeTo('goodbye'),
        ],
      },
      {
        name: 'ordering',
        state_prompt: 'Take an order for {{item}}.',
        tools: [
          {
            type: 'custom',
            name: 'check_stock',
            url: 'https://shop.example/stock',
            speak_after_execution: true,
            response_variables: { left: 'stock[0].count' },
          },
          { type: 'transfer_call', name: 'get_baker' },
        ],
        edges: [edgeTo('goodbye')],
      },
      { name: 'goodbye', state_prompt: 'Say goodbye.' },
    ],
  };
}

export const agentFrom = (source) => readAgentFile(JSON.stringify(source)).agent;

export const says = (text) => ({ text, calls: [] });

export const calls = (name, args = {}) => ({
  text: '',
  calls: [{ id: '', name, arguments: JSON.stringify(args) }],
});

/** The log of a chat. A step is the caller's line, a reply, a tool's `result`, or an event. */
export async function chatWith(agent, steps, start = {}) {
  const conversation = new Conversation([startEvent(agent, start)]);
  const left = [...steps];
  const ports = {
    agent: () => agent,
    model: { reply: async () => (left[0]?.calls ? left.shift() : Promise.reject('Stopped')) },
    tools: [
      () => left[0]?.result && { successful: true, source: 'person', ...left.shift().result },
    ],
  };
  await drive(conversation, ports);
  while (left.length > 0) {
    const step = left.shift();
    conversation.append(typeof step === 'string' ? { type: 'caller-said', text: step } : step);
    await drive(conversation, ports);
  }
  return conversation.events;
}
