import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fetchCalls } from '../../../../core/api/platform/fetch-calls';
import { parseSince } from '../../../../core/api/platform/since';
import { readAgentFile, soundAgentOf } from '../../../../core/dialects/agent-file';
import {
  dialgemAgent,
  dialgemCall,
  retellAgent,
  retellCall,
} from '../../../support/platform/accounts';
import { FAULTS } from '../../../support/platform/server';
import { memoryFiles } from '../memory-files';
import { connected } from './rig';

const llm = retellAgent('agent_1', 'Desk', { general_prompt: 'We are on 415-222-7300.' })
  .engines[0];
const agent = soundAgentOf(readAgentFile(JSON.stringify(llm)));

async function fetcher(name, account, texts: Record<string, string> = {}) {
  const { fake, platform } = await connected(name, account);
  const files = memoryFiles(texts);
  const fetch = (since = '24h', onProgress = undefined) => {
    const search = { agentPath: 'a/a.json', agent, agentId: 'agent_1', since: parseSince(since) };
    return fetchCalls(files, platform, search, onProgress);
  };
  return { fake, texts, fetch, folder: `a/.agent-json/calls/${name}-agent_1` };
}

describe.each([
  ['retell', retellAgent, retellCall],
  ['dialgem', dialgemAgent, dialgemCall],
])('%s', (name, agentOf, callOf) => {
  test("saves the agent's calls of that time, and gives only those", async () => {
    const calls = [1, 2, 3, 30].map((hours) => callOf(`call_${hours}`, hours));
    calls.push(callOf('call_other', 1, { agent_id: 'agent_2' }));
    const { fetch, texts, folder } = await fetcher(name, { calls });
    const counts = [];
    const paths = [1, 2, 3].map((hours) => `${folder}/call_${hours}.json`);
    expect(await fetch('24h', ({ done }) => counts.push(done))).toEqual({
      folder,
      paths,
      holdsOthers: false,
      known: 0,
      ongoing: 0,
      failures: [],
    });
    expect(counts).toEqual([1, 2, 3]);
    expect(Object.keys(texts).sort()).toEqual([`${folder}/.gitignore`, ...paths]);
    expect(texts[paths[0]]).toContain('A table, please.');
    expect(await fetch('90m')).toMatchObject({ paths: [paths[0]], known: 1, holdsOthers: true });
  });

  test('saves no token and no link to a recording', async () => {
    const rest = {
      public_log_url: 'https://example.com/private.log',
      metadata: { access_token: 'private', order: 12345678901234567890n },
      events: [{ recordingUrl: 'private', result: '{"access_token": "private-4f9a8b7c"}' }],
    };
    const { fetch, texts } = await fetcher(name, { calls: [callOf('call_1', 1, rest)] });
    const text = texts[(await fetch()).paths[0]];
    expect(text).not.toMatch(/private/);
    expect(text).toContain('"metadata":{"order":12345678901234567890}');
  });

  test('saves no call that a filter should have kept away, in any time zone', async () => {
    vi.stubEnv('TZ', 'Asia/Tokyo');
    onTestFinished(() => void vi.unstubAllEnvs());
    const calls = [callOf('new'), callOf('old', 3), callOf('other', 1, { agent_id: 'agent_2' })];
    const { fetch, fake, texts, folder } = await fetcher(name, { calls });
    fake.fail(/calls/, FAULTS.reply({ calls, items: calls, has_more: false }));
    await fetch('2h');
    expect(Object.keys(texts)).toEqual([`${folder}/.gitignore`, `${folder}/new.json`]);
  });

  test.each(['ongoing', 'in_progress'])('gets a call once it is not %s', async (status) => {
    const calls = [callOf('call_1', 1, { call_status: status })];
    const { fetch, folder } = await fetcher(name, { calls });
    expect(await fetch()).toMatchObject({ paths: [], ongoing: 1 });
    calls[0].call_status = 'ended';
    expect(await fetch()).toMatchObject({ paths: [`${folder}/call_1.json`], known: 0, ongoing: 0 });
  });

  test('lets no id choose a path', async () => {
    const ids = ['../../x', '/etc/x', '..\\x', '.gitignore', 'con', 'A', 'a', 'x'.repeat(300)];
    const { fetch, folder } = await fetcher(name, { calls: ids.map((id) => callOf(id)) });
    const names = (await fetch()).paths.map((path) => path.replace(`${folder}/`, '').toLowerCase());
    expect(new Set(names.filter((each) => /^(?!con\.)[\w~]{1,90}\.json$/.test(each))).size).toBe(8);
  });

  test('tells a quiet day from a wrong id, and makes no folder for either', async () => {
    const agents = [agentOf('agent_1', 'Desk')];
    const { fetch, texts } = await fetcher(name, { agents });
    expect(await fetch()).toMatchObject({ paths: [], failures: [] });
    agents.pop();
    await expect(fetch()).rejects.toThrow('has no agent "agent_1"');
    expect(texts).toEqual({});
  });
});

test("gives each phone number but the agent's own one stand-in, wherever it occurs", async () => {
  const said = 'Try four one five eight six seven five three oh nine.';
  const call = retellCall('call_1', 1, {
    from_number: '+14158675309',
    to_number: '+14152227300',
    transfer_destination: '+442071838750',
    custom_sip_headers: { from: 'sip:14158675309@example.com' },
    metadata: { crm: 4158675309, order_id: '2345678901' },
    transcript_with_tool_calls: [
      { role: 'user', content: said, words: said.split(' ').map((word) => ({ word })) },
      { role: 'tool_call_invocation', arguments: '{"to": "(415) 867-5309"}' },
    ],
  });
  const { fetch, texts } = await fetcher('retell', { calls: [call] });
  expect(JSON.parse(texts[(await fetch()).paths[0]])).toEqual({
    ...call,
    access_token: undefined,
    recording_url: undefined,
    from_number: '+12025550101',
    transfer_destination: '+12025550100',
    custom_sip_headers: { from: 'sip:12025550101@example.com' },
    metadata: { crm: 2025550101, order_id: '2345678901' },
    transcript_with_tool_calls: [
      { role: 'user', content: 'Try two zero two five five five zero one zero one.' },
      { role: 'tool_call_invocation', arguments: '{"to": "(202) 555-0101"}' },
    ],
  });
});

test('goes on past a call that fails, and asks only for that one the next time', async () => {
  const calls = [1, 2, 3].map((hours) => retellCall(`call_${hours}`, hours));
  const { fetch, fake } = await fetcher('retell', { calls });
  fake.fail(/call_2/, FAULTS.cut);
  const first = await fetch();
  expect(first.paths).toHaveLength(2);
  expect(first.failures).toEqual([expect.stringMatching(/^The call "call_2" was not.*broke off/)]);

  fake.heal();
  fake.requests.length = 0;
  expect(await fetch()).toMatchObject({ known: 2, failures: [] });
  expect(fake.requests.filter((line) => line.startsWith('GET'))).toEqual([
    'GET /v2/get-call/call_2',
  ]);
});

test('keeps the first page when the second cannot be had', async () => {
  const calls = [1, 2, 3].map((hours) => dialgemCall(`call_${hours}`, hours));
  const { fetch, fake } = await fetcher('dialgem', { calls });
  fake.fail(/pagination_key/, FAULTS.status(503, { 'retry-after': '0' }));
  const { paths, failures } = await fetch();
  expect(paths).toHaveLength(2);
  expect(failures).toEqual([expect.stringMatching(/^Not all calls were fetched.*HTTP 503/)]);
});

test('saves nothing in a folder that git would not ignore', async () => {
  const texts = { 'a/.agent-json/calls/retell-agent_1/.gitignore': '*\n!*.json\n' };
  const { fetch } = await fetcher('retell', { calls: [retellCall('call_1')] }, texts);
  await expect(fetch()).rejects.toThrow('git might take');
  expect(Object.keys(texts)).toHaveLength(1);
});

test('reads a span of time or a date, and refuses anything else', () => {
  const now = Date.parse('2026-12-15T12:00Z');
  const hoursAgo = (text) => (now - parseSince(text, now)) / 3_600_000;
  expect(['30m', '1.5h', '2d', '1w', '2026-12-15T10:00Z'].map(hoursAgo)).toEqual([
    0.5, 1.5, 48, 168, 2,
  ]);
  expect(parseSince('2026-12-01', now)).toBe(new Date(2026, 11, 1).getTime());
  for (const text of ['', '24', '3y', '-1h', '0h', '2026-02-30', '2027-01-01', 'May']) {
    expect(parseSince(text, now), text).toHaveProperty('reason');
  }
});
