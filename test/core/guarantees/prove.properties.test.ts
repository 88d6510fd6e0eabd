import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { prove } from '../../../core/guarantees/prove';
import { Conversation } from '../../../core/runtime/conversation';
import { drive } from '../../../core/runtime/drive';
import { startEvent } from '../../../core/runtime/start';
import { violationsIn } from '../../../core/scenarios/watch';
import { shortestCounterexample } from './brute-force';
import { agentSketch, fileOf, flowSketch, guaranteeOn } from './sketches';

/** `EFFORT=10` tries ten times as many. A flow has thousands of conversations. */
const EFFORT = Number(process.env.EFFORT ?? 1);
const agentOf = (sketch) => readAgentFile(JSON.stringify(fileOf(sketch))).agent!;

describe.each([
  ['agents with states', agentSketch, 150],
  ['flows', flowSketch, 40],
])('%s', (_, sketches, runs) => {
  const cases = (count) =>
    sketches.chain((sketch) =>
      fc.tuple(
        fc.constant(sketch),
        fc.array(guaranteeOn(sketch), { minLength: count, maxLength: count }),
      ),
    );

  test('a proof has no counterexample, and a breach has a real and shortest route', () => {
    const statuses = new Set();
    const property = fc.property(cases(4), ([sketch, guarantees]) => {
      const agent = agentOf(sketch);
      for (const guarantee of guarantees) {
        const verdict = prove(agent, guarantee, undefined);
        const walk = (options) => shortestCounterexample(sketch, guarantee, options);
        const about = JSON.stringify({ guarantee, verdict });
        statuses.add(verdict.status);
        if (verdict.status === 'proved') {
          expect(walk({ withDoubtful: true }), about).toBeUndefined();
        } else if (verdict.status === 'broken') {
          const along = verdict.route.map(({ to }) => to);
          expect(walk({ along }), about).toBe(along.length);
          expect(walk({ onlyStructural: true }), about).toBe(along.length);
        } else {
          // The search is bounded, so it may miss a long route through equations, but no short one.
          expect(walk({ onlyStructural: true }) ?? Infinity, about).toBeGreaterThan(10);
        }
      }
    });
    fc.assert(property, { numRuns: runs * EFFORT, endOnFailure: true });
    expect([...statuses].sort()).toEqual(['broken', 'proved', 'watched']);
  }, 120_000);

  test('no conversation that the runtime plays goes against a proof', async () => {
    let violations = 0;
    const dice = fc.infiniteStream(fc.noBias(fc.nat(999)));
    const property = fc.asyncProperty(cases(20), dice, async ([sketch, guarantees], numbers) => {
      const agent = agentOf(sketch);
      const pick = (choices) => choices[numbers.next().value % choices.length];
      const reply = ({ tools }) => {
        const tool = pick([...tools, undefined]);
        const required = tool?.parameters.required ?? [];
        const args = JSON.stringify(Object.fromEntries(required.map((name) => [name, 'a'])));
        const calls = tool ? [{ id: '', name: tool.name, arguments: args }] : [];
        return Promise.resolve({ text: 'Well.', calls });
      };
      const answer = () => ({
        text: JSON.stringify({ value: pick(['a', 'b', undefined]) }),
        successful: pick([true, true, false]),
        source: 'mock' as const,
      });
      const conversation = new Conversation([startEvent(agent)]);
      await drive(conversation, {
        agent: () => agent,
        model: { reply },
        tools: [answer],
        caller: ({ turn }) => (turn < 8 ? 'Go on.' : undefined),
      });
      for (const { guarantee, message } of violationsIn(agent, guarantees, conversation.events)) {
        violations++;
        expect(prove(agent, guarantee, undefined).status, message).not.toBe('proved');
      }
    });
    await fc.assert(property, { numRuns: 100 * EFFORT, endOnFailure: true });
    expect(violations).toBeGreaterThan(0);
  }, 120_000);
});
