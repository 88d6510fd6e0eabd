import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runOf } from '../../../core/runtime/log/step';
import { transcriptOf } from '../../../core/runtime/transcripts/transcript';
import { agentOf, call, startCall } from './call';
import { importCall } from '../../support/import-call';

const FLOW = readFileSync(
  new URL('../../../examples/vet-line.agent.json', import.meta.url),
  'utf8',
);
const agent = agentOf(FLOW);

/** Each pick is a call of one of the offered functions or, past their end, words. */
async function wander(picks) {
  const chat = startCall(FLOW, { inputs: {} });
  chat.ports.agent = () => agent;
  const histories = [];
  chat.ports.model = {
    async reply({ tools, messages }) {
      histories.push(messages);
      const tool = tools[(picks.shift() ?? tools.length) % (tools.length + 1)];
      return { text: 'Words.', calls: tool ? [call(tool.name, { species: 'dog' })] : [] };
    },
  };
  let run = await chat.go([]);
  while (picks.length > 0 && !run.ended) {
    run = await chat.say('More', []);
  }
  return { run, histories, events: chat.conversation.events };
}

test('whatever a model does in the example flow, the log and the transcript tell the same call', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(0, 0, 0, 1, 2, 3, 4), { minLength: 25, maxLength: 40 }),
      async (picks) => {
        const { run, histories, events } = await wander([...picks]);
        const imported = importCall(JSON.stringify(transcriptOf(run)), agent);

        expect(run.failure?.cause ?? 'step-limit').toBe('step-limit');
        expect(runOf(JSON.parse(JSON.stringify(events)))).toEqual(run);
        expect([imported.divergence, runOf(imported.events).route]).toEqual([undefined, run.route]);
        for (const messages of histories) {
          const called = messages.flatMap(({ calls = [] }) => calls.map(({ id }) => id));
          expect(messages.flatMap(({ callId }) => callId ?? [])).toEqual(called);
        }
      },
    ),
    { numRuns: 40 },
  ));
