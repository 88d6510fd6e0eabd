import type { ModelMessage, ModelReply, ModelRequest } from '../runtime/replies/model-port';
import type { Run } from '../runtime/log/run';
import { Halt } from './result';

const HANG_UP = '[HANG UP]';
const HANG_UP_AS_WRITTEN = /\[\s*hangs?[ _-]?up\s*\]/i;

const INSTRUCTIONS = `You play the caller in a phone call that tests a voice agent. The messages that you get are what the agent says.
Answer with the caller's next spoken line and nothing else. Keep it short, and stay in your role.
When the caller has what they wanted, or can get no further, answer with ${HANG_UP}.

Your role:`;

/** A model that hears only what a caller would: no prompt, state or tool of the agent. */
export function simulatedCaller(
  ask: (request: ModelRequest) => Promise<ModelReply>,
  userPrompt: string,
): (run: Run) => Promise<string | undefined> {
  let hasHungUp = false;
  return async (run) => {
    if (hasHungUp) {
      return undefined;
    }
    const system = `${INSTRUCTIONS}\n${userPrompt}`;
    const { text } = await ask({ system, messages: asHeardByCaller(run), tools: [] });
    // Last words before hanging up are still said.
    const [line = '', ...afterHangUp] = text.split(HANG_UP_AS_WRITTEN);
    hasHungUp = afterHangUp.length > 0;
    // A call in which the caller never spoke would meet every expectation of what must not happen.
    if (line.trim() === '' && (!hasHungUp || run.turn === 0)) {
      throw new Halt('error', 'the model that plays the caller said nothing.');
    }
    return line.trim() || undefined;
  };
}

/** The roles are swapped, and alternate from the agent's, as strict endpoints demand. */
function asHeardByCaller({ entries }: Run): ModelMessage[] {
  const messages: ModelMessage[] = [];
  const heard: string[] = [];
  const listen = (): void => {
    messages.push({ role: 'user', text: heard.splice(0).join(' ') || '(The agent is silent.)' });
  };
  for (const entry of entries) {
    if (entry.kind === 'agent') {
      heard.push(entry.text);
    } else if (entry.kind === 'caller') {
      listen();
      messages.push({ role: 'assistant', text: entry.text, calls: [] });
    }
  }
  listen();
  return messages;
}
