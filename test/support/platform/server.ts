import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { stringify } from 'lossless-json';
import { expect, onTestFinished } from 'vitest';
import { dialgemApi } from './dialgem-api';
import { retellApi } from './retell-api';

export const KEY = 'fake-platform-key-7Qx';

const APIS = { retell: retellApi, dialgem: dialgemApi };

/** What a request can meet in place of its answer. */
export const FAULTS = {
  /** Half of the reply, and then the connection is gone. */
  cut: (response) => {
    response.writeHead(200, { 'content-length': 1000 });
    response.write('{"half": ', () => response.destroy());
  },
  reset: (response) => response.destroy(),
  hang: () => {},
  reply: (value) => (response) => response.end(stringify(value)),
  status:
    (status, headers = {}, body = '{"status": "error", "message": "No."}') =>
    (response) =>
      response.writeHead(status, headers).end(body),
};

/**
 * One platform's documented reads on a loopback port, over an account that a test may change.
 * The test fails if it gets any other request, or more than two at once.
 */
export async function startPlatform(name: keyof typeof APIS, account, { port = 0 } = {}) {
  const api = APIS[name]({ agents: [], calls: [], pageSize: 2, ...account });
  const requests: string[] = [];
  const offences: string[] = [];
  const faults = [];
  let open = 0;

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://localhost');
    const line = `${request.method} ${url.pathname}`;
    const body = JSON.parse((await text(request)) || '{}');
    requests.push(line + url.search);
    if (++open > 2) {
      offences.push(`${line} made three requests at once`);
    }
    // Requests that were sent together must be open together.
    await setTimeout(5);
    const fault = faults.find(({ pattern, times }) => times > 0 && pattern.test(line + url.search));
    const [pattern, read] = api.reads.find(([each]) => each.test(line)) ?? [];
    const reply = ([status, value]) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(stringify(value));
    open--;
    if (!read) {
      offences.push(`${line} is not a documented read`);
      reply(api.refusal(404, 'Not found'));
    } else if (api.keyOf(request.headers) !== KEY) {
      reply(api.refusal(401, `Invalid API key ${api.keyOf(request.headers)}`));
    } else if (fault) {
      fault.times--;
      fault.answer(response);
    } else {
      const [id, part] = pattern.exec(line).slice(1).map(decodeURIComponent);
      reply(read({ id, part, query: Object.fromEntries(url.searchParams), body }));
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    server.closeAllConnections();
    await once(server.close(), 'close');
    expect(offences).toEqual([]);
  });

  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    /** Each as `GET /path?query`. */
    requests,
    /** Both endpoints are moved here, so that no mistake can reach a real one. */
    env: { RETELL_BASE_URL: url, DIALGEM_BASE_URL: url, [`${name.toUpperCase()}_API_KEY`]: KEY },
    /** The next `times` requests that match get this answer. */
    fail: (pattern: RegExp, answer, times = Infinity) =>
      void faults.push({ pattern, answer, times }),
    heal: () => void faults.splice(0),
  };
}
