import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { proxyFetch, proxyFor } from '../../cli/proxy-fetch';

afterEach(() => vi.unstubAllEnvs());

const BOTH = { HTTPS_PROXY: 'http://secure:1', HTTP_PROXY: 'plain:2' };

test.each([
  ['https://api.example', BOTH, 'secure:1'],
  ['http://api.example', BOTH, 'plain:2'],
  ['https://api.example', { ...BOTH, https_proxy: 'lower:3' }, 'lower:3'],
  ['https://api.example', { HTTPS_PROXY: '' }, undefined],
  ['http://localhost:11434', BOTH, undefined],
  ['http://127.0.0.1:8080', BOTH, undefined],
  ['http://[::1]', BOTH, undefined],
  ['https://api.example', { ...BOTH, NO_PROXY: '*' }, undefined],
  ['https://api.example', { ...BOTH, NO_PROXY: 'other, .Example' }, undefined],
  ['https://api.example', { ...BOTH, no_proxy: 'api.example:443' }, undefined],
  ['https://api.example', { ...BOTH, NO_PROXY: 'ample,api.example:80,' }, 'secure:1'],
])('sends %s with %j through %s', (url, environment, proxy) => {
  expect(proxyFor(new URL(url), environment)?.host).toBe(proxy);
});

test('refuses a proxy of another kind without showing its password', () => {
  const environment = { HTTPS_PROXY: 'socks5://me:secret@proxy' };
  expect(() => proxyFor(new URL('https://api.example'), environment)).toThrow(
    /^HTTPS_PROXY is not the URL of an http or https proxy\.$/,
  );
});

/** It answers plain requests itself and refuses tunnels, so nothing goes any further. */
async function startProxy() {
  const seen = [];
  const note = ({ method, url, headers }) =>
    seen.push([method, url, headers['proxy-authorization']]);
  const proxy = createServer((request, response) => {
    note(request);
    response.end('From the proxy');
  });
  proxy.on('connect', (request, socket) => {
    note(request);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const host = `127.0.0.1:${proxy.address().port}`;
  vi.stubEnv('http_proxy', `http://me:pw@${host}`);
  vi.stubEnv('https_proxy', `http://me:pw@${host}`);
  vi.stubEnv('no_proxy', '');
  return { proxy, host, seen };
}

const post = (url, signal) =>
  proxyFetch(new URL(url), { method: 'POST', headers: new Headers(), body: '{}', signal });
const LOGIN = `Basic ${btoa('me:pw')}`;

test('hands a plain request to the proxy', async () => {
  const { seen } = await startProxy();
  expect(await (await post('http://model.invalid/v1')).text()).toBe('From the proxy');
  expect(seen).toEqual([['POST', 'http://model.invalid/v1', LOGIN]]);
});

test.each(['directly', 'through a proxy'])('keeps its connection open %s', async (way) => {
  const { proxy, host } = await startProxy();
  let connections = 0;
  proxy.on('connection', () => connections++);
  for (let count = 0; count < 10; count++) {
    await (await post(`http://${way === 'directly' ? host : 'model.invalid'}/v1`)).text();
  }
  // undici frees a connection a moment after its reply, so the next request may open a second.
  expect(connections).toBeLessThanOrEqual(2);
});

test('asks for a tunnel for HTTPS, and names the proxy that refuses one', async () => {
  const { host, seen } = await startProxy();
  await expect(post('https://model.invalid/v1')).rejects.toThrow(
    new RegExp(`^via the proxy ${host}, .*403`),
  );
  expect(seen).toEqual([['CONNECT', 'model.invalid:443', LOGIN]]);
});

test('hangs up on a silent proxy when it is stopped', async () => {
  const { proxy } = await startProxy();
  proxy.removeAllListeners('connect');
  const stop = new AbortController();
  const request = post('https://model.invalid/v1', stop.signal);
  const [, socket] = await once(proxy, 'connect');
  const hungUp = once(socket.resume(), 'end');
  stop.abort();
  await expect(request).rejects.toThrow('aborted');
  await hungUp;
  socket.destroy();
});
