import type { Earlier, Guarantee, Subject } from '../model/guarantee';
import type { ToolMock } from '../model/tool-mock';
import type { JsonNode, JsonObject, JsonValue } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { JsonTree } from '../syntax/json-tree';
import type { ShapeProblem } from '../syntax/shape-reader';
import type { Span } from '../syntax/span';

/** What the author wrote. A value of the wrong type is absent, and has a problem. */
export interface TestFile {
  readonly tree: JsonTree;
  /** The agent's path, from the test file's folder. */
  readonly agent: JsonString | undefined;
  readonly shared: Shared;
  readonly scenarios: readonly Scenario[];
  readonly guarantees: readonly WrittenGuarantee[];
  /** What keeps the whole file from running. Each scenario and guarantee has its own problems besides. */
  readonly problems: readonly TestProblem[];
}

export interface TestProblem extends ShapeProblem {
  /** Whether the scenario is well formed, and only has nothing to check. */
  readonly expectsNothing?: boolean;
}

/** What the top of a file gives all its scenarios, and what each adds for itself. */
export interface Shared {
  readonly variables: readonly NamedValue[];
  readonly mocks: readonly WrittenMock[];
  readonly expect: Expectations;
}

export interface Scenario extends Shared {
  /** Its file's. Its own variables and mocks go first, and both sets of expectations count. */
  readonly shared: Shared;
  readonly node: JsonNode;
  readonly name: JsonString | undefined;
  readonly startingState: JsonString | undefined;
  /** Milliseconds since 1970. */
  readonly clock: number | undefined;
  readonly turns: readonly Turn[];
  /** What a model that plays the caller is told, in place of turns. */
  readonly userPrompt: JsonString | undefined;
  readonly maxTurns: number | undefined;
  readonly metrics: readonly JsonString[];
  readonly problems: readonly TestProblem[];
}

export interface NamedValue {
  readonly name: JsonString;
  readonly value: JsonValue;
  readonly valueNode: JsonNode | undefined;
  /** The name and the value. */
  readonly span: Span;
}

export interface WrittenMock {
  readonly node: JsonNode;
  readonly toolName: JsonString | undefined;
  /** Absent unless it is complete. */
  readonly mock: ToolMock | undefined;
}

export interface Turn {
  readonly node: JsonNode;
  readonly user: JsonString | undefined;
  readonly expect: Expectations;
}

export interface Expectations {
  readonly state: JsonString | undefined;
  readonly path: { readonly span: Span; readonly states: readonly JsonString[] } | undefined;
  readonly visits: readonly JsonString[];
  readonly neverVisits: readonly JsonString[];
  /** `null` expects a variable to be unset. */
  readonly variables: readonly NamedValue[];
  readonly called: readonly ExpectedCall[];
  readonly calledInOrder: readonly ExpectedCall[];
  readonly notCalled: readonly ExpectedCall[];
  readonly says: readonly ExpectedWords[];
  readonly neverSays: readonly ExpectedWords[];
  readonly ended: { readonly span: Span; readonly value: boolean } | undefined;
}

export interface ExpectedCall {
  readonly span: Span;
  readonly name: JsonString;
  readonly args?: JsonObject;
  /** How many calls must fit. Without it, one or more. */
  readonly times?: number;
}

export interface ExpectedWords {
  readonly span: Span;
  readonly value: string;
  readonly isPattern?: boolean;
}

export interface WrittenGuarantee {
  readonly node: JsonNode;
  readonly name: JsonString | undefined;
  readonly subject: WrittenSubject | undefined;
  readonly earlier: WrittenSubject<Earlier['kind']> | undefined;
  readonly onlyIn: readonly JsonString[];
  readonly neverIn: readonly JsonString[];
  readonly needs: readonly JsonString[];
  readonly atMost: number | undefined;
  /** What it means. Absent unless it is well formed, in a file that is JSON. */
  readonly guarantee: Guarantee | undefined;
  readonly problems: readonly TestProblem[];
}

export interface WrittenSubject<Kind = Subject['kind']> {
  readonly kind: Kind;
  readonly name: JsonString;
}

export function allProblemsOf(file: TestFile): TestProblem[] {
  return [file, ...file.scenarios, ...file.guarantees].flatMap(({ problems }) => problems);
}

export function scenarioNames(scenarios: readonly Scenario[]): string[] {
  return scenarios.flatMap(({ name }) => name?.value ?? []);
}
