import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { webhookPort } from '../../../core/remote/webhook';
import { startToolServer } from '../../support/tool-server';
import { call, NOW, schema, startCall, withTools } from '../runtime/call';

/** Lets the model call one custom tool for real. */
async function callTool(
  tool,
  { args = { day: 'Monday' }, inputs = {}, file, signal, ...options } = {},
) {
  const asked = [];
  const waits = [];
  const port = webhookPort({
    consent: (host) => asked.push(host) > 0,
    wait: async (milliseconds) => void waits.push(milliseconds),
    ...options,
  });
  const agent = file ?? withTools({ type: 'custom', name: 'book', ...tool });
  const chat = startCall(agent, { inputs, tools: [port] });
  const run = await chat.say('Book me in', [call('book', args), 'Done.'], { signal });
  const { result } = run.entries.find((entry) => entry.kind === 'tool');
  return { run, result, asked, waits, told: chat.requests[1]?.messages.at(-1).text };
}

describe('the request', () => {
  test('holds the name, the call and the arguments', async () => {
    const server = await startToolServer({ body: 'Booked' });
    const { result, told } = await callTool({ url: server.url }, { inputs: { shop: 'Spokes' } });
    expect(server.requests).toMatchObject([
      { method: 'POST', headers: { 'content-type': 'application/json' } },
    ]);
    expect(JSON.parse(server.requests[0].body)).toMatchObject({
      name: 'book',
      args: { day: 'Monday' },
      call: {
        call_id: 'call_1',
        call_type: 'web_call',
        call_status: 'ongoing',
        retell_llm_dynamic_variables: { shop: 'Spokes' },
        transcript: 'User: Book me in\n',
        transcript_with_tool_calls: [{ role: 'user' }, { role: 'tool_call_invocation' }],
      },
    });
    expect([result, told]).toEqual([
      { text: 'Booked', successful: true, source: 'live' },
      'Booked',
    ]);
  });

  test.each([
    ['PUT', '{"day":"Monday"}'],
    ['PATCH', '{"day":"Monday"}'],
    ['GET', ''],
    ['DELETE', ''],
  ])('%s with arguments at the root', async (method, body) => {
    const server = await startToolServer();
    await callTool({ url: server.url, method, args_at_root: true });
    expect(server.requests).toMatchObject([{ method, url: '/', body }]);
  });

  test('has constants at any depth, whatever the model passed', async () => {
    const server = await startToolServer();
    const parameters = schema({
      shop: { const: '{{shop}}' },
      meta: schema({ version: { const: 2 } }),
      parts: { type: 'array', items: schema({ unit: { const: 'each' } }) },
      optional: schema({ note: { type: 'string' } }),
    });
    const args = { shop: 'Other', parts: [{ name: '{{shop}}' }] };
    const tool = { url: server.url, args_at_root: true, parameters };
    await callTool(tool, { args, inputs: { shop: 'A "B"' } });
    expect(JSON.parse(server.requests[0].body)).toEqual({
      shop: 'A "B"',
      meta: { version: 2 },
      parts: [{ name: '{{shop}}', unit: 'each' }],
    });
  });

  test('keeps variables in the path, the query and the headers as data', async () => {
    const server = await startToolServer();
    const tool = {
      url: `${server.url}/a/{{odd}}/{{unset}}?x={{odd}}`,
      query_params: { 'y z': '<{{odd}}>' },
      headers: { 'X-Note': 'n={{lines}}', 'content-type': 'application/vnd.shop+json' },
    };
    await callTool(tool, { inputs: { odd: '../b?c=d&e#f g', lines: 'é 李\r\nX-Extra: 1' } });
    const odd = '..%2Fb%3Fc%3Dd%26e%23f%20g';
    const [{ url, headers }] = server.requests;
    expect(url).toBe(`/a/${odd}/%7B%7Bunset%7D%7D?x=${odd}&y%20z=%3C${odd}%3E`);
    expect(headers['x-note']).toBe('n=é %E6%9D%8E%0D%0AX-Extra: 1');
    expect(headers['content-type']).toBe('application/vnd.shop+json');
    expect(headers['x-extra']).toBeUndefined();
  });

  test.each(['POST', 'GET'])('%s is signed only with a key', async (method) => {
    const server = await startToolServer();
    await callTool({ url: server.url, method }, { signingKey: 'key', clock: () => NOW });
    await callTool({ url: server.url, method });
    const [signed, unsigned] = server.requests;
    const digest = createHmac('sha256', 'key').update(`${signed.body}${NOW}`).digest('hex');
    expect(signed.headers['x-retell-signature']).toBe(`v=${NOW},d=${digest}`);
    expect(unsigned.headers['x-retell-signature']).toBeUndefined();
  });

  test("follows Dialgem's spelling", async () => {
    const server = await startToolServer();
    const pairs = [{ key: 'k', value: '{{v}}' }];
    const general_tools = [{ name: 'book', url: server.url, headers: pairs, query_params: pairs }];
    const file = { system_prompt: 'Help.', first_message: 'Hi.', general_tools };
    await callTool({}, { file, inputs: { v: '1' }, signingKey: 'key' });
    expect(server.requests).toMatchObject([
      { url: '/?k=1', headers: { k: '1', 'x-dialgem-signature': expect.stringMatching(/^v=/) } },
    ]);
    expect(JSON.parse(server.requests[0].body).call.dynamic_variables).toEqual({ v: '1' });
  });
});

describe('consent', () => {
  test.each(['{{base}}/slots', 'http://{{host}}/slots'])('names the host of %s', async (url) => {
    const server = await startToolServer();
    const { asked } = await callTool({ url }, { inputs: { base: server.url, host: server.host } });
    expect(asked).toEqual([server.host]);
    expect(server.requests).toMatchObject([{ url: '/slots' }]);
  });

  test('that is refused sends nothing', async () => {
    const server = await startToolServer();
    const { result } = await callTool({ url: server.url }, { consent: () => false });
    expect([result.source, server.requests]).toEqual(['not-run', []]);
  });

  test('that comes after Stop sends nothing', async () => {
    const server = await startToolServer();
    const stop = new AbortController();
    const invocations = [];
    const consent = (_host, invocation) => {
      invocations.push(invocation);
      stop.abort();
      return true;
    };
    await callTool({ url: server.url }, { consent, signal: stop.signal });
    await expect(webhookPort({ consent })(invocations[0], stop.signal)).rejects.toThrow();
    expect(server.requests).toEqual([]);
  });

  test.each([
    [() => ({}), 'It has no URL.'],
    [() => ({ url: '{{unset}}/a' }), 'needs a value for {{unset}}'],
    [() => ({ url: 'http://{{unset}}/a' }), 'needs a value for {{unset}}'],
    [() => ({ url: 'data:text/plain,a' }), 'not a valid http or https address'],
    [() => ({ url: 'http://{{hostAndPath}}/a' }), 'not a valid http or https address'],
    [({ url }) => ({ url: `${url}/a/{{up}}/b` }), 'would change the path'],
    [({ url }) => ({ url, headers: { 'a b': 'c' } }), '"a b" is not a valid header name'],
    [({ host }) => ({ url: `http://me:secret@${host}` }), 'Use an Authorization header'],
  ])('is not asked for a request that cannot be made (%#)', async (toolFor, reason) => {
    const server = await startToolServer();
    const inputs = { up: '..', hostAndPath: `${server.host}/other#` };
    const { told, asked } = await callTool(toolFor(server), { inputs });
    expect(told).toContain(reason);
    expect([asked, server.requests]).toEqual([[], []]);
  });
});

describe('a redirect', () => {
  const to = (location, status = 307) => ({ status, headers: { location } });

  test.each([
    [307, 'POST', '{"day":"Monday"}'],
    [302, 'GET', ''],
  ])('%i on the same host is followed', async (status, method, body) => {
    const server = await startToolServer(to('/new', status), { body: 'Moved in' });
    const { told } = await callTool({ url: server.url, args_at_root: true });
    expect([told, server.requests[1]]).toMatchObject(['Moved in', { url: '/new', method, body }]);
  });

  test('to another host is not', async () => {
    const other = await startToolServer();
    const server = await startToolServer(to(`${other.url}/a`));
    const { told } = await callTool({ url: server.url });
    expect(told).toBe(`Error: ${server.host} redirected to ${other.url}, which was not followed.`);
    expect(other.requests).toEqual([]);
  });

  test('in a circle ends', async () => {
    const server = await startToolServer(...Array(9).fill(to('/')));
    expect((await callTool({ url: server.url })).told).toContain('more than 5 times');
  });
});

describe('a failure', () => {
  test('is told to the model, and sets no variable', async () => {
    const server = await startToolServer({ status: 404, body: '{"id":"1"}' });
    const { told, run } = await callTool({ url: server.url, response_variables: { id: 'id' } });
    expect(told).toBe(`Error: ${server.host} answered with HTTP 404. {"id":"1"}`);
    expect([run.collected, run.failure, server.requests.length]).toEqual([{}, undefined, 1]);
  });

  test.each([
    ['no answer', () => {}],
    ['half an answer', (response) => response.write('{')],
  ])('by %s in time', async (_name, answer) => {
    const server = await startToolServer(answer);
    const { told } = await callTool({ url: server.url, timeout_ms: 100 });
    expect(told).toBe(`Error: The request to ${server.host} timed out after 100 ms.`);
  });

  test('of the connection names the cause', async () => {
    const server = await startToolServer((response) => response.destroy());
    expect((await callTool({ url: server.url })).told).toMatch(/failed: (?!fetch failed)./);
  });

  test('is retried with a growing wait, until one attempt works', async () => {
    const server = await startToolServer({ status: 400 }, { status: 503 }, { body: 'Third' });
    const { told, waits, asked } = await callTool({ url: server.url, max_retry: 4 });
    expect([told, waits, asked.length]).toEqual(['Third', [500, 1000], 1]);
  });

  test('is retried at most five times', async () => {
    const server = await startToolServer(...Array(9).fill({ status: 500 }));
    await callTool({ url: server.url, max_retry: 99 });
    expect(server.requests).toHaveLength(6);
  });
});

test('Stop closes a request that is under way', async () => {
  const stop = new AbortController();
  let closed;
  const server = await startToolServer((response) => {
    closed = new Promise((resolve) => response.on('close', resolve));
    stop.abort();
  });
  const { run } = await callTool({ url: server.url, max_retry: 3 }, { signal: stop.signal });
  await closed;
  expect([run.failure.cause, server.requests.length]).toEqual(['stopped', 1]);
});

test('the model gets 15,000 characters, and variables come from the whole body', async () => {
  const server = await startToolServer({
    body: JSON.stringify({ pad: 'x'.repeat(20_000), id: 7 }),
  });
  const { told, run } = await callTool({ url: server.url, response_variables: { id: 'id' } });
  expect([told.length, run.collected]).toEqual([15_000, { id: '7' }]);
});

test('a body without end is cut off', async () => {
  const server = await startToolServer((response) => {
    const pour = () => response.write('x'.repeat(1_000_000));
    response.on('drain', pour);
    pour();
  });
  expect((await callTool({ url: server.url })).told).toBe('x'.repeat(15_000));
});
