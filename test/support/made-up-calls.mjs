import { SCRIPTS } from './call-scripts.mjs';

const FIRST_START = Date.parse('2026-12-07T14:00:00Z');
const SECONDS_PER_WORD = 0.35;

/**
 * Made-up calls to the example `clinic` or `vet-line`, as Retell logs them, with the time of each
 * word. The same seed gives the same calls. `metadata.planted` has the kinds of problem in each.
 */
export function* madeUpCalls(example, count, seed = 1) {
  const random = seeded(seed);
  const scripts = SCRIPTS[example].flatMap((script) => Array(script.share).fill(script));
  for (let index = 0; index < count; index++) {
    const script = scripts[Math.floor(random() * scripts.length)];
    yield madeUpCall(example, script, index, random);
  }
}

export function madeUpCall(example, script, index, random = seeded(index + 1)) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const { items, seconds } = timed(script.play(pick));
  const lines = items.filter(({ words }) => words);
  const start = FIRST_START + index * 170_000;
  const duration = Math.round(seconds * 1000);
  const waits = lines.slice(1).map(() => Math.round(700 + random() ** 2 * 1800));
  const hex = () =>
    Math.floor(random() * 2 ** 32)
      .toString(16)
      .padStart(8, '0');
  const id = `call_${hex()}${hex()}${hex()}`;
  return {
    call_id: id,
    call_type: 'phone_call',
    agent_id: `agent_made_up_${example.replace('-', '_')}`,
    agent_version: 3,
    call_status: 'ended',
    direction: 'inbound',
    from_number: `+120255501${String(index % 100).padStart(2, '0')}`,
    to_number: '+12025550199',
    metadata: { note: 'Made up. Nobody made this call.', planted: script.problems },
    start_timestamp: start,
    end_timestamp: start + duration,
    duration_ms: duration,
    disconnection_reason: script.ended,
    recording_url: `https://recordings.example.com/${id}.wav`,
    transcript: lines
      .map(({ role, content }) => `${role === 'user' ? 'User' : 'Agent'}: ${content}\n`)
      .join(''),
    transcript_object: lines,
    transcript_with_tool_calls: items,
    latency: { e2e: latencyOf(waits) },
    call_cost: { combined_cost: Math.round(seconds * 19) / 100 },
  };
}

function timed(script) {
  let seconds = 0.5;
  const items = script.map((item, index) => {
    if (item.role !== 'agent' && item.role !== 'user') {
      return { ...item };
    }
    seconds += 1 + (index % 3) / 7;
    const words = item.content.split(' ').map((word) => ({
      word: `${word} `,
      start: seconds,
      end: (seconds += SECONDS_PER_WORD),
    }));
    return { ...item, words };
  });
  return { items, seconds };
}

function latencyOf(values) {
  const sorted = values.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  return { p50: at(0.5), p90: at(0.9), min: sorted[0], max: at(1), num: values.length, values };
}

/** A linear congruential generator, with the constants of Numerical Recipes. */
function seeded(seed) {
  let state = Math.imul(seed, 2_654_435_761);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
