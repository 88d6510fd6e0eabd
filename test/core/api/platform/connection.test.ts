import { describe, expect, test } from 'vitest';
import { listAgents, withKinds } from '../../../../core/api/platform/list-agents';
import { Connection } from '../../../../core/remote/platforms/connection';
import { dialgemAgent, retellAgent } from '../../../support/platform/accounts';
import { FAULTS } from '../../../support/platform/server';
import { startToolServer } from '../../../support/tool-server';
import { connected } from './rig';

const ANY = /./;
const AGENT = { id: 'agent_1' };

describe.each([
  ['retell', 'Retell', retellAgent],
  ['dialgem', 'Dialgem', dialgemAgent],
])('%s', (name, label, agentOf) => {
  const account = { agents: [agentOf('agent_1', 'Desk')] };

  test.each([404, 422])('names an agent that is missing with %i', async (missingStatus) => {
    const { platform } = await connected(name, { missingStatus });
    await expect(platform.readAgent(AGENT)).rejects.toThrow(
      new RegExp(
        `^This ${label} account has no agent "agent_1" \\(HTTP ${missingStatus}\\). It said: [CA]`,
      ),
    );
  });

  test('waits for as long as a 429 asks, and says so', async () => {
    const { platform, fake, waits } = await connected(name, account);
    fake.fail(ANY, FAULTS.status(429, { 'retry-after': '0.1' }), 3);
    expect(await platform.listAgents()).toMatchObject([AGENT]);
    expect(waits.at(-1)).toBe(
      `${fake.url} is over its rate limit (HTTP 429). Retry 3 of 5 in 0.1 s.`,
    );
  });

  test('does not wait for an hour', async () => {
    const { platform, fake } = await connected(name, account);
    fake.fail(ANY, FAULTS.status(429, { 'retry-after': '3600' }));
    await expect(platform.listAgents()).rejects.toThrow('Try again in 3600 s.');
    expect(fake.requests).toHaveLength(1);
  });

  test('asks again after a cut, before or in the reply', async () => {
    const { platform, fake } = await connected(name, account);
    fake.fail(ANY, FAULTS.reset, 1);
    fake.fail(ANY, FAULTS.cut, 1);
    expect(await platform.listAgents()).toMatchObject([AGENT]);
    fake.fail(ANY, FAULTS.cut);
    await expect(platform.listAgents()).rejects.toThrow(`The reply from ${fake.url} broke off.`);
  });

  test('follows no redirect', async () => {
    const { platform, fake } = await connected(name, account);
    const elsewhere = await startToolServer();
    fake.fail(ANY, FAULTS.status(307, { location: elsewhere.url }));
    await expect(platform.listAgents()).rejects.toThrow('redirects are not followed');
    expect(elsewhere.requests).toEqual([]);
  });

  test('gives up on an endpoint that hangs', async () => {
    const { platform, fake } = await connected(name, account, { timeoutSeconds: 0.4 });
    fake.fail(ANY, FAULTS.hang);
    await expect(platform.listAgents()).rejects.toThrow(`${fake.url} did not`);
  });

  test('stops while it waits to ask again', async () => {
    const stop = new AbortController();
    const onWait = () => stop.abort(new Error('Enough.'));
    const { platform, fake } = await connected(name, account, { signal: stop.signal, onWait });
    fake.fail(ANY, FAULTS.status(429, { 'retry-after': '100' }));
    await expect(platform.listAgents()).rejects.toThrow('Enough.');
  });

  test.each(['<html>Sign in</html>', '{}', '[7]', ''])('takes %j for no agent', async (body) => {
    const { platform, fake } = await connected(name, account);
    fake.fail(ANY, FAULTS.status(200, {}, body));
    const complaint = `did not answer as ${label}'s API does`;
    await expect(platform.listAgents()).rejects.toThrow(complaint);
    await expect(platform.readAgent(AGENT)).rejects.toThrow(complaint);
  });
});

test.each([
  ['PATCH', '/update-agent/agent_1'],
  ['DELETE', '/v1/agents/agent_1'],
  ['POST', '/publish-agent-version/v2/list-agents'],
])('%s %s is never sent', async (method, path) => {
  const { access, fake } = await connected('retell', {});
  const request = { method, headers: new Headers(), redirect: 'manual', signal: access.signal };
  expect(() => new Connection(access).fetch(new URL(fake.url + path), request)).toThrow('not sent');
});

test('a list whose pages go round in a circle ends', async () => {
  const { platform, fake } = await connected('retell', {});
  fake.fail(ANY, FAULTS.status(200, {}, '{"items": [], "has_more": true, "pagination_key": "a"}'));
  await expect(platform.listAgents()).rejects.toThrow('names no new page');
});

test('a job gives up once agent after agent meets an outage', async () => {
  const agents = Array.from({ length: 40 }, (_, index) => retellAgent(`agent_${index}`, 'Desk'));
  const { platform, fake } = await connected('retell', { agents, pageSize: 40 });
  fake.fail(/get-agent/, FAULTS.status(429, { 'retry-after': '3600' }));
  await expect(withKinds(platform, await listAgents(platform))).rejects.toThrow('rate limit');
  expect(fake.requests.length).toBeLessThan(10);
});
