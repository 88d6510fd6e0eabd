import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planBacktest, runBacktest } from '../../../core/api/backtest';
import { fingerprint } from '../../../core/compose/function-name';
import { Conversation } from '../../../core/runtime/conversation';
import { drive } from '../../../core/runtime/drive';
import { startEvent } from '../../../core/runtime/start';
import { transcriptOf } from '../../../core/runtime/transcripts/transcript';
import { bakery } from '../../support/bakery-flow';
import { CALL_TIME } from '../../support/logged-calls';
import { agentOf } from '../runtime/call';
import { memoryFiles } from './memory-files';

const example = (name) =>
  readFileSync(new URL(`../../../examples/${name}.agent.json`, import.meta.url), 'utf8');

/** Its choice depends on all of the prompt and the offer, and on how far the call has got. */
function steadyModel(seed) {
  return {
    async reply({ system, tools, messages }) {
      const heard = messages.filter(({ role }) => role !== 'assistant').length;
      const lot = Number.parseInt(fingerprint(JSON.stringify([system, tools, heard, seed])), 36);
      const tool = tools[lot % (2 * tools.length + 1)];
      return { text: 'Words.', calls: tool ? [{ id: '', name: tool.name, arguments: '{}' }] : [] };
    },
  };
}

test.each([
  ['states', example('clinic')],
  ['a flow', example('vet-line')],
  ['a flow with a component and a global node', JSON.stringify(bakery())],
])('in %s, the model and the file that made a call repeat it', async (_kind, text) => {
  const agent = agentOf(text);
  let compared = 0;
  const repeats = async (seed) => {
    const model = steadyModel(seed);
    const conversation = new Conversation([
      startEvent(agent, { at: CALL_TIME, hasOwnClock: true }),
    ]);
    const run = await drive(conversation, {
      agent: () => agent,
      model,
      tools: [() => ({ text: '{"count": 1}', successful: true, source: 'mock' })],
      caller: ({ turn }) => (turn < 12 ? 'More' : undefined),
    });
    const log = { call_id: run.callId, start_timestamp: CALL_TIME, ...transcriptOf(run) };
    const files = memoryFiles({ 'a.json': text, 'log.json': JSON.stringify(log) });

    const plan = await planBacktest(files, 'a.json', ['log.json']);
    const { differences, notCompared, moments } = await runBacktest(plan, () => model);

    expect([...differences, ...notCompared]).toEqual([]);
    compared += moments.same;
  };

  await fc.assert(fc.asyncProperty(fc.nat(), repeats), { numRuns: 30 });

  expect(compared).toBeGreaterThan(30);
});
