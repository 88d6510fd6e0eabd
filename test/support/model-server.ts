import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

/** What the endpoint does with one chat request. */
export interface ScriptedReply {
  text?: string;
  /** Arguments given as a string are sent as they are, so they can be broken. */
  calls?: { name: string; arguments?: object | string; id?: string; extra?: object }[];
  /** Who answers. By default, the model that was asked for. */
  model?: string;
  usage?: { prompt_tokens: number; completion_tokens: number };
  finishReason?: string;
  /** After the text and calls: drop the connection, end early, send nonsense, fall silent, or go on for ever. */
  breaks?: 'reset' | 'end' | 'garbage' | 'hang' | 'endless';
  /** Answers with one JSON body, even to a request for a stream. */
  whole?: boolean;
  /** Streams exactly these chunks. */
  chunks?: object[];
  /** Answers with this HTTP status, `body` and `headers`. */
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/**
 * A Chat Completions endpoint on a loopback port. `script` is a list of replies, used in order,
 * or a function from a request's body to a reply or a promise of one. With `key`, it refuses
 * requests that lack it. With `models: null`, it has no list of models.
 */
export async function startModelServer(script = [], { models = ['test-model'], key } = {}) {
  const queued = Array.isArray(script) ? [...script] : [];
  const fallback = Array.isArray(script) ? outOfReplies : script;
  const requests = [];
  const received = [];

  async function replyTo(request) {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    received.push({ method: request.method, url: request.url, headers: request.headers });
    if (key && request.headers.authorization !== `Bearer ${key}`) {
      return refusal(401, `Incorrect API key provided: ${request.headers.authorization}`);
    }
    if (pathname.endsWith('/models') && models) {
      return { status: 200, body: { data: models.map((id) => ({ id, object: 'model' })) } };
    }
    if (!pathname.endsWith('/chat/completions')) {
      return refusal(404, 'No such route');
    }
    const body = JSON.parse(await readText(request));
    requests.push(body);
    const mistake = protocolMistake(body);
    if (mistake) {
      return refusal(400, mistake);
    }
    const reply = queued.shift() ?? (await fallback(body));
    return { model: body.model, whole: !body.stream, turn: requests.length, ...reply };
  }

  const server = createServer(async (request, response) => send(await replyTo(request), response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    /** The base URL. */
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** The body of each chat request. */
    requests,
    /** The method, URL and headers of every request. */
    received,
    queue: (...replies: ScriptedReply[]) => queued.push(...replies),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** An error in OpenAI's shape. */
export function refusal(status, message, fields = {}): ScriptedReply {
  return { status, body: { error: { message, ...fields } } };
}

function outOfReplies() {
  return {
    ...refusal(500, 'The script has no more replies.'),
    headers: { 'x-should-retry': 'false' },
  };
}

/** What OpenAI refuses, so that no test passes on a request that would fail there. */
function protocolMistake({ tools, messages }) {
  if (tools?.length === 0) {
    return '`tools` is empty.';
  }
  const names = (tools ?? []).map((tool) => tool.function.name);
  if (names.some((name) => !/^[\w-]{1,64}$/.test(name)) || new Set(names).size < names.length) {
    return `A function name is invalid or repeated: ${names.join(', ')}`;
  }
  let unanswered = new Set();
  for (const message of messages) {
    if (message.role === 'tool') {
      if (!unanswered.delete(message.tool_call_id)) {
        return `The result for ${message.tool_call_id} follows no such call.`;
      }
    } else if (unanswered.size === 0) {
      unanswered = new Set(message.tool_calls?.map((call) => call.id));
    } else {
      break;
    }
  }
  return unanswered.size > 0 ? `No result follows ${[...unanswered].join(', ')}.` : undefined;
}

function send(reply, response) {
  if (reply.status || reply.whole) {
    const { status = 200, headers } = reply;
    const body = reply.status ? (reply.body ?? refusal(status, 'Scripted').body) : whole(reply);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
    return;
  }
  const events = (chunks) => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
  const content = events(reply.chunks ?? contentChunks(reply));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  switch (reply.breaks) {
    case 'reset':
      return response.write(content, () => response.destroy());
    case 'end':
      return response.end(content);
    case 'garbage':
      return response.end(`${content}data: {"choices": [\n\n`);
    case 'hang':
      return response.write(content);
    case 'endless': {
      const timer = setInterval(() => response.write(content), 5);
      return response.on('close', () => clearInterval(timer));
    }
    default:
      return response.end(`${content}${events(closingChunks(reply))}data: [DONE]\n\n`);
  }
}

function whole(reply) {
  const message = { role: 'assistant', content: reply.text ?? null, tool_calls: callsOf(reply) };
  const choices = [{ index: 0, message, finish_reason: finishReason(reply) }];
  return { model: reply.model, choices, usage: reply.usage };
}

/** Text comes word by word, and arguments in two halves. */
function contentChunks(reply) {
  const words = reply.text?.split(/(?<= )/) ?? [];
  const callPieces = callsOf(reply).flatMap((call, index) => {
    const { name, arguments: values } = call.function;
    const half = Math.floor(values.length / 2);
    return [
      { index, ...call, function: { name, arguments: values.slice(0, half) } },
      { index, function: { arguments: values.slice(half) } },
    ];
  });
  return [
    { role: 'assistant' },
    ...words.map((content) => ({ content })),
    ...callPieces.map((piece) => ({ tool_calls: [piece] })),
  ].map((delta) => ({ model: reply.model, choices: [{ index: 0, delta }] }));
}

function closingChunks(reply) {
  if (reply.chunks) {
    return [];
  }
  const last = { choices: [{ index: 0, delta: {}, finish_reason: finishReason(reply) }] };
  return reply.usage ? [last, { choices: [], usage: reply.usage }] : [last];
}

function callsOf({ calls = [], turn }) {
  return calls.map(({ id, name, arguments: values = {}, extra }, index) => ({
    id: id ?? `call_${turn}_${index}`,
    type: 'function',
    function: { name, arguments: typeof values === 'string' ? values : JSON.stringify(values) },
    ...extra,
  }));
}

function finishReason(reply) {
  return reply.finishReason ?? (reply.calls?.length ? 'tool_calls' : 'stop');
}
