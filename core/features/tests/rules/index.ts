import { RULES } from '../../../rules/all-rules';
import { brokenGuarantee } from './broken-guarantee';
import { guaranteeNeverApplies } from './guarantee-never-applies';
import { invalidTest } from './invalid-test';
import { testBrokenMock } from './test-broken-mock';
import { testCannotFail } from './test-cannot-fail';
import { testExpectsNothing } from './test-expects-nothing';
import { testMissingAgent } from './test-missing-agent';
import { testUnknownState } from './test-unknown-state';
import { testUnknownTool } from './test-unknown-tool';
import { testUnknownVariable } from './test-unknown-variable';
import { testUnusedMock } from './test-unused-mock';
import type { TestRule } from './test-rule';

/** In the manual's order. */
export const TEST_RULES: readonly TestRule[] = [
  invalidTest,
  testMissingAgent,
  testExpectsNothing,
  testUnknownState,
  testUnknownTool,
  testUnknownVariable,
  testUnusedMock,
  testBrokenMock,
  testCannotFail,
  brokenGuarantee,
  guaranteeNeverApplies,
];

/** Every rule that a finding or a config may name: those of agents, then those of test files. */
export const KNOWN_RULES: readonly { readonly id: string; readonly reason: string }[] = [
  ...RULES,
  ...TEST_RULES,
];
