/** The test file's field names. A scenario shares its own with Retell's test cases. */
export const TEST_KEYS = {
  agent: 'agent',
  scenarios: 'scenarios',
  guarantees: 'guarantees',
  name: 'name',
  description: 'description',
  startingState: 'starting_state',
  clock: 'clock',
  variables: 'dynamic_variables',
  mocks: 'tool_mocks',
  toolName: 'tool_name',
  turns: 'turns',
  user: 'user',
  userPrompt: 'user_prompt',
  maxTurns: 'max_turns',
  metrics: 'metrics',
  expect: 'expect',
  args: 'args',
  times: 'times',
  matches: 'matches',
} as const;

export const EXPECT_KEYS = {
  state: 'state',
  path: 'path',
  visits: 'visits',
  neverVisits: 'never_visits',
  variables: 'variables',
  called: 'called',
  calledInOrder: 'called_in_order',
  notCalled: 'not_called',
  says: 'says',
  neverSays: 'never_says',
  ended: 'ended',
} as const;

export const GUARANTEE_KEYS = {
  visit: 'visit',
  call: 'call',
  say: 'say',
  onlyAfter: 'only_after',
  onlyIn: 'only_in',
  neverIn: 'never_in',
  needs: 'needs',
  atMost: 'at_most',
} as const;
