import type { ModelReply, ModelRequest } from '../runtime/replies/model-port';

/** Each of these takes a token or more in the tokenizers that chat models use. */
const TOKEN_OR_MORE = /[\p{L}\p{M}'’]+|\p{N}{1,3}|[.,;:!?](?=\s)/gu;
const SAFETY_MARGIN = 0.9;
/** No context is this small, so a lower count is a server that does not really count. */
const SMALLEST_CONTEXT = 256;

/**
 * Ollama drops what does not fit its context, and says nothing. It shows in the usage: the model
 * read fewer tokens than the request can possibly hold.
 */
export function truncationNotes(request: ModelRequest, { usage }: ModelReply): string[] {
  if (!usage || usage.promptTokens < SMALLEST_CONTEXT) {
    return [];
  }
  const texts = [
    request.system,
    ...request.messages.map((message) => message.text),
    ...request.tools.map((tool) => tool.description),
  ];
  const fewestTokens = (texts.join('\n').match(TOKEN_OR_MORE)?.length ?? 0) * SAFETY_MARGIN;
  if (usage.promptTokens >= fewestTokens) {
    return [];
  }
  return [
    `The model read only ${usage.promptTokens} tokens, fewer than were sent, so the endpoint ` +
      'probably dropped part of the prompt. Give the model a larger context ' +
      '(Ollama: OLLAMA_CONTEXT_LENGTH).',
  ];
}
