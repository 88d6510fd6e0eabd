import type { ModelReply } from '../runtime/replies/model-port';
import { writeJson } from '../syntax/exact-json';
import { isList, isRecord, type JsonRecord } from '../syntax/json-node';
import { ReplyBuilder } from './chat-reply';
import type { ReplyWatch } from './deadlines';
import {
  BrokenReply,
  EndlessReply,
  jsonOrText,
  EndpointRefusal,
  unlessRefused,
} from './endpoint-failure';
import { endpointAddress, isAzure } from './endpoint-url';
import { withRetries } from './retries';
import type { EndpointAccess } from './transport';

const ANTHROPIC_VERSION = '2023-06-01';

/** Sends one chat request and reads the reply, streamed or whole. */
export async function postChat(
  access: EndpointAccess,
  body: JsonRecord,
  watch: ReplyWatch,
): Promise<ModelReply> {
  const response = await send(access, '/chat/completions', body, watch);
  const reply = new ReplyBuilder((piece) => watch.text(piece));
  try {
    if (/json|html/.test(response.headers.get('content-type') ?? '')) {
      reply.addWhole(await response.json());
    } else {
      await readStream(response, reply, watch);
    }
  } catch (error) {
    throw error instanceof EndpointRefusal || error instanceof EndlessReply
      ? error
      : new BrokenReply(error);
  }
  return reply.finish();
}

export async function getModels(access: EndpointAccess, watch: ReplyWatch): Promise<string[]> {
  const response = await send(access, '/models', undefined, watch);
  const list = jsonOrText(await response.text());
  const models = isRecord(list) ? list.data : list;
  // Gemini lists `models/NAME` and takes `NAME`.
  return (isList(models) ? models : []).flatMap((model) =>
    isRecord(model) && typeof model.id === 'string' ? model.id.replace(/^models\/(?=gem)/, '') : [],
  );
}

function send(
  access: EndpointAccess,
  path: string,
  body: JsonRecord | undefined,
  watch: ReplyWatch,
): Promise<Response> {
  const address = endpointAddress(access.baseUrl);
  const url = new URL(address + path + new URL(access.baseUrl).search);
  return withRetries(address, watch, async () => {
    watch.asked(body?.stream === false ? 'whole' : 'streamed');
    const response = await access.fetch(url, {
      method: body ? 'POST' : 'GET',
      headers: headersFor(access),
      body: body && writeJson(body),
      // A redirect would take the prompt to a host that nobody chose.
      redirect: 'manual',
      signal: watch.signal,
    });
    return unlessRefused(response);
  });
}

/** The SDK's `Stream` hides `[DONE]`, so it cannot tell a finished reply from a cut one. */
async function readStream(
  response: Response,
  reply: ReplyBuilder,
  watch: ReplyWatch,
): Promise<void> {
  const { _iterSSEMessages: eventsOf } = await import('openai/core/streaming');
  for await (const { data } of eventsOf(response, new AbortController())) {
    if (data.startsWith('[DONE]')) {
      reply.end();
      return;
    }
    if (data) {
      watch.heard();
      reply.addChunk(JSON.parse(data));
    }
  }
}

function headersFor({ baseUrl, key }: EndpointAccess): Headers {
  return new Headers({
    'content-type': 'application/json',
    'user-agent': 'agent-json',
    ...(key && keyHeaders(baseUrl, key)),
  });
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
