import { readAgentFile, soundAgentOf } from '../../../core/dialects/agent-file';
import { Conversation } from '../../../core/runtime/conversation';
import { drive } from '../../../core/runtime/drive';
import { describeNotice } from '../../../core/runtime/log/notices';
import { startEvent } from '../../../core/runtime/start';

/** Thursday, March 28, 2024 at 11:46 PM in Los Angeles. */
export const NOW = Date.UTC(2024, 2, 29, 6, 46);

export const schema = (properties, required = []) => ({ type: 'object', properties, required });

export const edge = (to, fields = {}) => ({
  destination_state_name: to,
  description: `Go to ${to}.`,
  ...fields,
});

/** A bicycle workshop: `desk` leads to `repair` and `billing`, and `repair` leads back. */
export function workshop(changes = {}) {
  const fault = schema({ fault: { type: 'string' } }, ['fault']);
  return {
    general_prompt: 'You answer for {{shop}}.',
    begin_message: '',
    general_tools: [{ type: 'end_call', name: 'hang_up' }],
    starting_state: 'desk',
    states: [
      {
        name: 'desk',
        state_prompt: 'Ask what is wrong.',
        edges: [edge('repair', { parameters: fault }), edge('billing')],
      },
      {
        name: 'repair',
        state_prompt: 'Fix the {{fault}}.',
        tools: [
          {
            type: 'custom',
            name: 'find_slot',
            url: '{{slots_url}}',
            response_variables: { slot: 'slots[0].time' },
          },
        ],
        edges: [edge('desk')],
      },
      { name: 'billing', state_prompt: 'Explain the bill.' },
    ],
    ...changes,
  };
}

/** A single-prompt agent that waits for the caller. */
export const withTools = (...tools) => ({
  general_prompt: 'Help.',
  begin_message: '',
  general_tools: tools,
});

export function agentOf(file) {
  return soundAgentOf(readAgentFile(typeof file === 'string' ? file : JSON.stringify(file)));
}

export const call = (name, args = {}, id = '') => ({
  id,
  name,
  arguments: typeof args === 'string' ? args : JSON.stringify(args),
});

/** A reply is a text, a call, a list of those, an error, or a function that stands for the model. */
export function scriptedModel(replies = []) {
  const requests = [];
  async function reply(request, options) {
    requests.push(request);
    const scripted = replies.shift() ?? new Error('The script has no more replies.');
    if (scripted instanceof Error) {
      throw scripted;
    }
    if (typeof scripted === 'function') {
      return scripted(request, options);
    }
    const parts = [scripted].flat();
    const text = parts.filter((part) => typeof part === 'string').join('');
    return { text, calls: parts.filter((part) => typeof part !== 'string') };
  }
  return { reply, requests, replies };
}

/** A call whose `file` and `now` a test can change between turns. */
export function startCall(file, { inputs = { shop: 'Spokes' }, state, tools, events } = {}) {
  const model = scriptedModel();
  const started = events ?? [
    startEvent(agentOf(file), { inputs, state, at: NOW, callId: 'call_1' }),
  ];
  const conversation = new Conversation(started);
  const test = {
    file,
    now: NOW,
    conversation,
    requests: model.requests,
    ports: { agent: () => agentOf(test.file), model, tools, clock: () => test.now },
    /** Lets the agent go on, with these replies from the model. */
    go(replies, options) {
      model.replies.push(...replies);
      return drive(conversation, test.ports, options);
    },
    say(text, replies, options) {
      conversation.append({ type: 'caller-said', text });
      return test.go(replies, options);
    },
  };
  return test;
}

/** A run's entries, one to a line. */
export function linesOf(run) {
  return run.entries.map((entry) => {
    switch (entry.kind) {
      case 'move':
        return `${entry.state} -> ${entry.to}`;
      case 'tool':
        return `${entry.name} (${entry.result.source}): ${entry.result.text}`;
      case 'notice':
        return `${entry.level}: ${describeNotice(entry.notice)}`;
      case 'failure':
        return `failed (${entry.cause}): ${entry.message}`;
      default:
        return `${entry.kind}: ${entry.text}`;
    }
  });
}
