import { expect, test } from 'vitest';
import { REPAIR, REPAIR_REPLIES, run } from './rig';

test.each([
  ['called', '"visits"'],
  ['not_called', '"never_visits"'],
])('a transition in %s is an error that points to %s', async (key, advice) => {
  const scenario = { ...REPAIR, expect: { [key]: ['transition_to_repair'] } };
  expect(await run(scenario, REPAIR_REPLIES)).toMatchObject({
    status: 'error',
    failures: [{ message: expect.stringContaining(advice), at: '"transition_to_repair"' }],
    requests: [],
  });
});
