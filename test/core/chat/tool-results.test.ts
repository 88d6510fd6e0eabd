import { expect, test } from 'vitest';
import { startToolServer } from '../../support/tool-server';
import { activityOf, agentText, LOOK_UP, startChat } from './chat-rig';

const resultsOf = (chat) => chat.session.run.entries.flatMap(({ result }) => result ?? []);

/** Runs up to the question for the tool's result. `turn` settles once the agent has replied. */
async function untilAsked(world = {}) {
  const rig = await startChat({ replies: [LOOK_UP, { text: 'Done.' }], ...world });
  const turn = rig.chat.session.say('Hi');
  await expect.poll(() => activityOf(rig.chat).kind).toBe('asking-result');
  return { ...rig, turn, question: activityOf(rig.chat).question };
}

test('a mock for these arguments leaves out the line that the model words', async () => {
  const call = { name: 'look_up', arguments: '{"id":7,"execution_message":"One moment."}' };
  const { chat, world, turn } = await untilAsked({ replies: [{ calls: [call] }, { text: 'Ok.' }] });
  await chat.toolResults.give({ text: 'found', remember: 'these-arguments' });
  await turn;

  expect(world.mocks.map((mock) => mock.input_match_rule)).toEqual([
    { type: 'partial_match', args: { id: 7 } },
  ]);
  expect(resultsOf(chat)).toEqual([{ text: 'found', successful: true, source: 'person' }]);
});

test('a result that is sent twice is remembered once', async () => {
  const { chat, world, turn } = await untilAsked();
  const give = () => chat.toolResults.give({ text: 'found', remember: 'any-arguments' });
  await Promise.all([give(), give(), turn]);

  expect(world.mocks).toHaveLength(1);
});

test('the question stays open if the mock cannot be stored', async () => {
  const { chat, ports } = await untilAsked();
  ports.mocks.add = () => Promise.reject(new Error('Read-only.'));

  await expect(chat.toolResults.give({ text: 'x', remember: 'any-arguments' })).rejects.toThrow(
    'Read-only.',
  );
  expect(activityOf(chat).kind).toBe('asking-result');
});

test('a tool whose URL cannot be called can still be answered', async () => {
  const { question } = await untilAsked({ text: agentText({ url: '' }) });

  expect(question.live).toEqual({ reason: expect.any(String) });
});

test('consent for one host does not cover another', async () => {
  const [allowed, other] = [await startToolServer(), await startToolServer()];
  const { chat, question } = await untilAsked({
    text: agentText({ url: other.url }),
    allowedHosts: [allowed.url],
  });
  await chat.toolResults.callLive();

  expect(question.live).toEqual({ host: other.url });
  expect(activityOf(chat).kind).toBe('asking-result');
  expect(other.requests).toEqual([]);
});

test('a ban outranks consent, old or new', async () => {
  const server = await startToolServer();
  const { chat, question } = await untilAsked({
    text: agentText({ url: server.url }),
    allowedHosts: [server.url],
    consents: true,
    ban: 'Not trusted.',
  });
  await chat.toolResults.callLive();

  expect(question.live).toEqual({ reason: 'Not trusted.' });
  expect(activityOf(chat).kind).toBe('asking-result');
});

test('a mock outranks an allowed host', async () => {
  const server = await startToolServer();
  const { chat } = await startChat({
    text: agentText({ url: server.url }),
    replies: [LOOK_UP, { text: 'Done.' }],
    allowedHosts: [server.url],
    mocks: [{ tool_name: 'look_up', input_match_rule: { type: 'any' }, output: 'mocked' }],
  });
  await chat.session.say('Hi');

  expect(resultsOf(chat)).toMatchObject([{ source: 'mock' }]);
  expect(server.requests).toEqual([]);
});

test('consent that comes after a stop calls nothing', async () => {
  const server = await startToolServer();
  const { chat, ports, turn } = await untilAsked({ text: agentText({ url: server.url }) });
  ports.liveCalls.askConsent = async () => {
    chat.session.stop();
    return true;
  };
  await chat.toolResults.callLive();
  await turn;

  expect(chat.toolResults.question).toBeUndefined();
  expect(resultsOf(chat)).toMatchObject([{ source: 'not-run' }]);
  expect(server.requests).toEqual([]);
});

test.each([
  ['https://shop.invalid/a', 'shop.invalid'],
  ['http://shop.invalid/a', 'http://shop.invalid'],
  ['https://shop.invalid:8443/a', 'shop.invalid:8443'],
  ['http://shop.invalid:8443/a', 'http://shop.invalid:8443'],
])('consent for %s is asked and kept under %s', async (url, host) => {
  const { question } = await untilAsked({ text: agentText({ url }) });

  expect(question.live).toEqual({ host });
});
