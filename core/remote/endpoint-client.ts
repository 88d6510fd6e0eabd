import type { OpenAI } from 'openai';
import type { ModelReply, ReplyOptions } from '../runtime/model-port';
import { isList, isRecord, type JsonRecord } from '../syntax/json-node';
import { ReplyBuilder } from './chat-reply';
import { BrokenReply, Refusal } from './endpoint-failure';
import { endpointAddress, isAzure } from './endpoint-url';

export interface EndpointAccess {
  readonly baseUrl: string;
  /** Local servers need none. */
  readonly key: string | undefined;
}

const ANTHROPIC_VERSION = '2023-06-01';

/** Sends one chat request and reads the reply, streamed or whole. */
export async function postChat(
  access: EndpointAccess,
  body: JsonRecord,
  { signal, onText }: ReplyOptions,
): Promise<ModelReply> {
  const client = await clientFor(access);
  const response = await client
    .post('/chat/completions', { body, signal: copyOf(signal) })
    .asResponse();
  const reply = new ReplyBuilder(onText);
  try {
    if (/json|html/.test(response.headers.get('content-type') ?? '')) {
      reply.addWhole(await response.json());
    } else {
      await readStream(response, reply);
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new BrokenReply(error);
  }
  return reply.finish();
}

export async function getModels(access: EndpointAccess, signal: AbortSignal): Promise<string[]> {
  const client = await clientFor(access);
  const list = await client.get<unknown>('/models', { signal: copyOf(signal) });
  const models = isRecord(list) ? list.data : list;
  // Gemini lists `models/NAME` and takes `NAME`.
  return (isList(models) ? models : []).flatMap((model) =>
    isRecord(model) && typeof model.id === 'string' ? model.id.replace(/^models\/(?=gem)/, '') : [],
  );
}

/** The SDK never removes its listener, and one signal may last a whole conversation. */
function copyOf(signal: AbortSignal): AbortSignal {
  return AbortSignal.any([signal]);
}

/** The SDK's `Stream` hides `[DONE]`, so it cannot tell a finished reply from a cut one. */
async function readStream(response: Response, reply: ReplyBuilder): Promise<void> {
  const { _iterSSEMessages: eventsOf } = await import('openai/core/streaming');
  for await (const { data } of eventsOf(response, new AbortController())) {
    if (data.startsWith('[DONE]')) {
      reply.end();
      return;
    }
    if (data) {
      reply.addChunk(JSON.parse(data));
    }
  }
}

async function clientFor(access: EndpointAccess): Promise<OpenAI> {
  const { OpenAI, APIError } = await import('openai');
  class Client extends OpenAI {
    // The SDK keeps only a body's `error` field, and not every endpoint has one.
    protected override makeStatusError(
      status: number,
      body: object | undefined,
      text: string | undefined,
      headers: Headers,
    ) {
      const error = new APIError(status, undefined, text, headers);
      error.cause = new Refusal(status, body ?? text, headers.get('retry-after'));
      return error;
    }
  }
  return new Client({
    baseURL: endpointAddress(access.baseUrl),
    defaultQuery: Object.fromEntries(new URL(access.baseUrl).searchParams),
    apiKey: 'replaced below',
    maxRetries: 0,
    logLevel: 'off',
    // The SDK adds headers from OPENAI_* variables, which were not meant for this endpoint, so we
    // replace them all. A redirect would take the prompt to a host that nobody chose.
    fetch: (url, init) => fetch(url, { ...init, headers: headersFor(access), redirect: 'manual' }),
  });
}

function headersFor({ baseUrl, key }: EndpointAccess): Record<string, string> {
  return { 'content-type': 'application/json', ...(key && keyHeaders(baseUrl, key)) };
}

function keyHeaders(baseUrl: string, key: string): Record<string, string> {
  if (isAzure(baseUrl)) {
    return { 'api-key': key };
  }
  const bearer = { authorization: `Bearer ${key}` };
  // Anthropic's list of models belongs to its native API, which has headers of its own.
  return new URL(baseUrl).hostname === 'api.anthropic.com'
    ? { ...bearer, 'x-api-key': key, 'anthropic-version': ANTHROPIC_VERSION }
    : bearer;
}
