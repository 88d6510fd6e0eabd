import { runScenario } from '../../../core/scenarios/run-scenario';
import { readTestFile } from '../../../core/testfiles/read-test-file';
import { agentOf, NOW, workshop } from '../runtime/call';

export const call = (name, args = {}) => ({
  calls: [{ id: `id_${Math.random()}`, name, arguments: JSON.stringify(args) }],
});

export const mock = (tool_name, output) => ({
  tool_name,
  input_match_rule: { type: 'any' },
  output,
});

/** A call to the workshop that takes an edge, calls a tool and hangs up. */
export const REPAIR = {
  name: 'books a repair',
  dynamic_variables: { shop: 'Spokes' },
  tool_mocks: [mock('find_slot', '{"slots":[{"time":"9:00"}]}')],
  turns: [{ user: 'My chain broke.' }, { user: 'Thanks.' }],
  expect: { path: ['desk', 'repair'], ended: true },
};

export const REPAIR_REPLIES = [
  call('transition_to_repair', { fault: 'chain' }),
  call('find_slot', { day: 'Monday', hours: 2 }),
  'It’s free at nine.',
  { text: 'Goodbye.', ...call('hang_up') },
];

/** The scenario as it is read, and what a span of its file holds. */
export function scenarioOf(value, shared = {}) {
  const text = JSON.stringify({ agent: 'a.agent.json', ...shared, scenarios: [value] });
  const [scenario] = readTestFile(text).scenarios;
  return { scenario, at: ({ start, end }) => text.slice(start, end) };
}

/** Runs live on `replies`, which are texts, replies or errors. Each failure gains `at`. */
export async function run(value, replies, { agent = workshop(), shared = {}, ...options } = {}) {
  const { scenario, at } = scenarioOf(value, shared);
  const requests = [];
  const model = {
    async reply(request) {
      const reply = replies[requests.push(request) - 1] ?? new Error('No more replies.');
      if (reply instanceof Error) {
        throw reply;
      }
      return { text: '', calls: [], ...(typeof reply === 'string' ? { text: reply } : reply) };
    },
  };
  const defaults = { agent: agentOf(agent), mode: 'live', model, clock: () => NOW };
  const result = await runScenario(scenario, { ...defaults, ...options });
  const failures = result.failures.map((failure) => ({ ...failure, at: at(failure.span) }));
  return { ...result, failures, requests };
}

export async function record(value = REPAIR, replies = REPAIR_REPLIES, options = {}) {
  return (await run(value, replies, { mode: 'record', ...options })).recording;
}

export function replay(value, recording, options = {}) {
  return run(value, [], { mode: 'replay', recording, clock: Date.now, ...options });
}

/** The workshop after `change` has had its way with it. */
export function changed(change) {
  const agent = workshop();
  change(agent);
  return agent;
}
