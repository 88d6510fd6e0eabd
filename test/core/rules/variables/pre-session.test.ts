import { expect, test } from 'vitest';
import { agentOf, lookUp, state, summary, to } from './agents';

const body = agentOf(
  [state('welcome', 'Their plan is {{plan}}.', [to('billing', 'plan')]), state('billing')],
  { begin_message: 'Hello, {{customer}}.' },
);
const settings = { pre_session_tools: [lookUp('customer', 'plan', 'never_read')] };

test.each([
  ['in an export', { ...settings, retellLlmData: body }],
  ['beside the prompt', { ...settings, ...body }],
])('the outputs of pre-session tools %s are set from the opening on', async (_place, source) => {
  expect(await summary(source)).toEqual([]);
});

test('without those tools the same agent lacks both values', async () => {
  expect(await summary(body)).toEqual([
    'warning unset-variable «plan»',
    'info undeclared-variable «customer»',
  ]);
});
