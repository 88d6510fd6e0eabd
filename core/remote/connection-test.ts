import type { ModelPort, ModelRequest } from '../runtime/replies/model-port';

/** It offers a tool, since a model that takes none cannot move between states. */
const PROBE: ModelRequest = {
  system: 'This is a connection test.',
  messages: [{ role: 'user', text: 'Say OK.' }],
  tools: [
    {
      name: 'end_call',
      description: 'Ends the call.',
      parameters: { type: 'object', properties: {} },
    },
  ],
};

/** Resolves once the model begins to answer, which keeps the test short and cheap. */
export async function testConnection(port: ModelPort, signal: AbortSignal): Promise<void> {
  const answered = new AbortController();
  try {
    await port.reply(PROBE, {
      signal: AbortSignal.any([signal, answered.signal]),
      onText: () => answered.abort(),
    });
  } catch (error) {
    if (signal.aborted || !answered.signal.aborted) {
      throw error;
    }
  }
}
