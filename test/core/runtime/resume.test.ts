import fc from 'fast-check';
import { expect, test } from 'vitest';
import { restoreLog, saveLog } from '../../../core/runtime/conversation';
import { next } from '../../../core/runtime/log/run';
import { runOf } from '../../../core/runtime/log/step';
import { transcriptOf } from '../../../core/runtime/transcripts/transcript';
import { agentOf, call, startCall, workshop } from './call';
import { importCall } from '../../support/import-call';

const FILES = [
  workshop(),
  workshop({ begin_message: null }),
  workshop({ states: [] }),
  JSON.stringify(workshop()).replaceAll('repair', 'réparer un vélo'),
];
const NAMES = ['transition_to_repair', 'transition_to_desk', 'find_slot', 'hang_up', 'made up', ''];

const anyCall = fc
  .tuple(
    fc.constantFrom(...NAMES),
    fc.constantFrom('{}', '{"fault":"chain"}', '{"fau', ''),
    fc.constantFrom('', 'same', 'call_0002'),
  )
  .map((parts) => call(...parts));
const anyReply = fc.oneof(
  { weight: 1, arbitrary: fc.constantFrom('', 'NO_RESPONSE_NEEDED', new Error('Down.')) },
  {
    weight: 4,
    arbitrary: fc.array(fc.oneof(fc.constant('Ok.'), anyCall, anyCall), { maxLength: 4 }),
  },
);
const anyTurn = fc.record({
  file: fc.constantFrom(...FILES),
  event: fc.constantFrom(
    { type: 'caller-said', text: 'Hi' },
    { type: 'caller-said', text: 'And?' },
    { type: 'retried' },
    { type: 'variables-set', values: { fault: 'bell', shop: null } },
    { type: 'state-set', state: 'repair', cause: 'chosen' },
  ),
  replies: fc.array(anyReply, { maxLength: 4 }),
});
const anyCallScript = fc.array(anyTurn, { minLength: 1, maxLength: 5 });

async function play(turns) {
  const chat = startCall(turns[0].file);
  for (const { file, event, replies } of turns) {
    chat.file = file;
    chat.conversation.append(event);
    await chat.go(replies);
  }
  return chat.conversation;
}

const asJson = (value) => JSON.parse(JSON.stringify(value));

/** Whatever in a request an endpoint would refuse. */
function faultsOf({ messages, tools }) {
  const faults = tools.filter(({ name }) => !/^[\w-]{1,64}$/.test(name));
  const ids = new Set(['']);
  let unanswered = [];
  for (const message of messages) {
    if (message.role === 'tool' ? unanswered.shift() !== message.callId : unanswered.length > 0) {
      faults.push({ outOfPlace: message });
    }
    if (message.role === 'assistant') {
      unanswered = message.calls.map(({ id }) => id);
      faults.push(...unanswered.filter((id) => ids.size === ids.add(id).size));
      faults.push(...(message.text === '' && unanswered.length === 0 ? ['empty'] : []));
    }
  }
  return [...faults, ...unanswered, ...(messages.at(-1)?.role === 'assistant' ? ['no turn'] : [])];
}

async function expectEveryCutToResume(events, file, speaksFirst) {
  for (let cut = 1; cut <= events.length; cut++) {
    const restored = restoreLog(asJson(saveLog(events.slice(0, cut))));
    const chat = startCall(file, { events: restored });
    const run = await (speaksFirst ? chat.say('Hello?', ['Ok']) : chat.go(['Ok']));
    if (!run.ended) {
      await chat.say('More', ['Ok']);
      expect(chat.requests.length).toBeGreaterThan(0);
    }
    expect(chat.requests.flatMap(faultsOf)).toEqual([]);
    expect(['caller', 'ended']).toContain(next(chat.conversation.run).kind);
  }
}

test('any log, cut anywhere and stored, resumes into a valid request with any file', async () => {
  const property = async (turns, file, speaksFirst) => {
    const { events, run } = await play(turns);
    expect(asJson(runOf(asJson(events)))).toEqual(asJson(run));
    await expectEveryCutToResume(events, file, speaksFirst);
  };
  await fc.assert(
    fc.asyncProperty(anyCallScript, fc.constantFrom(...FILES), fc.boolean(), property),
  );
});

test('so does any transcript, once imported', async () => {
  const property = async (turns, file, speaksFirst) => {
    const imported = importCall(
      JSON.stringify(transcriptOf((await play(turns)).run)),
      agentOf(file),
    );
    fc.pre(imported !== undefined);
    await expectEveryCutToResume(imported.events, file, speaksFirst);
  };
  await fc.assert(
    fc.asyncProperty(anyCallScript, fc.constantFrom(...FILES), fc.boolean(), property),
  );
});

test('a log repeats exactly with the same clock, id and replies', async () => {
  await fc.assert(
    fc.asyncProperty(anyCallScript, async (turns) => {
      expect((await play(turns)).events).toEqual((await play(turns)).events);
    }),
  );
});

test.each([undefined, [], { version: 3, events: [] }, { version: 1 }])('%j is no log', (saved) => {
  expect(restoreLog(saved)).toBeUndefined();
});
