import type { Agent } from '../../../model/agent';
import type { Report, Severity } from '../../../rules/rule';
import type { Inputs } from '../../../symbols/variables/origins';
import type { JsonValue } from '../../../syntax/json-node';
import type { Refusal } from '../../../syntax/refusal';
import type { TestFile, TestProblem } from '../../../testfiles/test-file';
import type { UnknownName } from '../unknown-names';

/** A rule about a test file. It makes an entry in the manual, and its examples run as tests. */
export interface TestRule {
  readonly id: string;
  /** An error keeps a scenario from ever passing. */
  readonly severity: Severity;
  /** What the fault is and why it matters, in Markdown. */
  readonly reason: string;
  /** A test file for `EXAMPLE_AGENT` that breaks this rule and no other. */
  readonly bad: JsonValue;
  /** The same file, mended. */
  readonly good: JsonValue;
  check(context: TestRuleContext): Report[];
}

export interface TestRuleContext {
  readonly file: TestFile;
  /** What reading found, less what someone else reports. */
  readonly problems: readonly TestProblem[];
  /** Absent if there is no telling, as while either file is half typed. */
  readonly agent: Agent | Refusal | undefined;
  readonly unknownNames: readonly UnknownName[];
  readonly inputs: Inputs;
  readonly isAgentChecked: boolean;
}
