import { expect, test } from 'vitest';
import { refusal } from '../../support/model-server';
import { scripted } from './endpoint';

const OK = { text: 'OK' };
const busy = (status, headers = { 'retry-after': '0' }) => ({
  ...refusal(status, 'Busy'),
  headers,
});

test.each([408, 409, 429, 500, 503])('tries again after HTTP %i', async (status) => {
  const { server, ask } = await scripted([busy(status), OK]);
  expect((await ask()).text).toBe('OK');
  expect(server.requests[1]).toEqual(server.requests[0]);
});

test('tells of each wait, and fails after two retries', async () => {
  const { server, failure } = await scripted([busy(429), busy(503), busy(502), OK]);
  const told = [];
  expect(await failure({}, { onWait: (reason) => told.push(reason) })).toBe(
    'URL failed while answering (HTTP 502). It said: Busy',
  );
  expect(told).toEqual([
    `${server.url} is over its rate limit (HTTP 429). Retry 1 of 2 in 0 s.`,
    undefined,
    `${server.url} could not answer (HTTP 503). Retry 2 of 2 in 0 s.`,
    undefined,
  ]);
});

test.each([
  [{ 'retry-after': '120' }, /in 120 s/],
  [{ 'retry-after': '120', 'retry-after-ms': '90500' }, /in 90.5 s/],
  [{ 'retry-after': new Date(Date.now() + 400_000).toUTCString() }, /in [34]\d\d(\.\d)? s/],
  [{ 'retry-after': 'soon' }, /in 0.[45] s/],
  [{}, /in 0.[45] s/],
])('plans wait %#, and can be stopped in it', async (headers, plan) => {
  const { server, ask } = await scripted([busy(429, headers), OK]);
  const stop = new AbortController();
  const told = [];
  const onWait = (reason) => {
    told.push(reason);
    setImmediate(() => stop.abort(new Error('Stop')));
  };
  await expect(ask({}, { signal: stop.signal, onWait })).rejects.toThrow('Stop');
  expect(told[0]).toMatch(plan);
  expect(server.requests).toHaveLength(1);
});
