import type { Severity } from '../../config/config';
import { RULES } from '../../rules/all-rules';

/** docs/tests.md lists these. An error keeps a scenario from ever passing. */
export const TEST_RULES = {
  'invalid-test': {
    severity: 'error',
    reason: 'A test file that is not JSON, or has an unknown key or a wrong value, does not run.',
  },
  'test-missing-agent': {
    severity: 'error',
    reason: "A test file's `agent` must lead to an agent file, from the test file's folder.",
  },
  'test-expects-nothing': {
    severity: 'error',
    reason: 'A scenario without expectations or metrics would pass whatever the agent does.',
  },
  'test-unknown-state': {
    severity: 'error',
    reason: 'A scenario starts in, or expects, a state that the agent does not have.',
  },
  'test-unknown-tool': {
    severity: 'error',
    reason: 'A scenario expects a call of a tool that the agent does not have.',
  },
  'test-unknown-variable': {
    severity: 'warning',
    reason: 'A scenario passes or expects a variable that the agent neither sets nor uses.',
  },
  'test-unused-mock': {
    severity: 'warning',
    reason: 'A mock for a tool that the agent does not have is never used.',
  },
  'test-broken-mock': {
    severity: 'warning',
    reason: "A mock's output that is broken JSON sets none of its tool's response variables.",
  },
  'test-cannot-fail': {
    severity: 'info',
    reason:
      'A scenario rules out a state, tool or variable that the agent does not have. That is of use only as a guard against its return.',
  },
} as const satisfies Record<string, { severity: Severity; reason: string }>;

export type TestRuleId = keyof typeof TEST_RULES;

/** Every rule that a finding or a config may name: those of agents, then those of test files. */
export const KNOWN_RULES: readonly { readonly id: string; readonly reason: string }[] = [
  ...RULES,
  ...Object.entries(TEST_RULES).map(([id, { reason }]) => ({ id, reason })),
];
