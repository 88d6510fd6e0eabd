import type { Agent } from '../model/agent';
import { allTools } from '../model/states';
import { propertiesOf } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { compareSpans } from '../syntax/span';
import type { Expectations, Scenario, TestFile } from './test-file';

/** A place where a test file names a part of its agent. */
export interface TestName {
  readonly kind: 'state' | 'tool' | 'variable';
  readonly string: JsonString;
  readonly scenario: Scenario;
  /** Whether it sets the call up (a starting state, an input, a mock), or is expected of it. */
  readonly place: 'setup' | 'expectation';
}

type Name = Pick<TestName, 'kind' | 'string'>;

/** In the file's order. Only the agent can tell which tools' arguments are variables. */
export function namesInTests(file: TestFile, agent?: Agent): TestName[] {
  const extractors = new Set(
    (agent ? allTools(agent) : [])
      .filter((tool) => tool.effect.kind === 'extract')
      .map((tool) => tool.name?.value),
  );
  return file.scenarios
    .flatMap((scenario): TestName[] => [
      ...setUpNames(scenario).map((name) => ({ ...name, scenario, place: 'setup' as const })),
      ...[scenario, ...scenario.turns]
        .flatMap(({ expect }) => expectedNames(expect, extractors))
        .map((name) => ({ ...name, scenario, place: 'expectation' as const })),
    ])
    .sort((first, second) => compareSpans(first.string.span, second.string.span));
}

function setUpNames({ startingState, variables, mocks }: Scenario): Name[] {
  return [
    ...named('state', [startingState]),
    ...variables.flatMap(({ name }) => named('variable', [name])),
    ...mocks.flatMap(({ toolName }) => named('tool', [toolName])),
  ];
}

function expectedNames(expect: Expectations, extractors: ReadonlySet<string | undefined>): Name[] {
  const { state, path, visits, neverVisits, variables } = expect;
  const calls = [...expect.called, ...expect.notCalled];
  const extracted = calls
    .filter(({ name }) => extractors.has(name.value))
    .flatMap(({ args }) => propertiesOf(args).map(({ key }) => key));
  return [
    ...named('state', [state, ...(path?.states ?? []), ...visits, ...neverVisits]),
    ...named('variable', [...variables.map(({ name }) => name), ...extracted]),
    ...calls.flatMap(({ name }) => named('tool', [name])),
  ];
}

function named(kind: Name['kind'], strings: readonly (JsonString | undefined)[]): Name[] {
  return strings.flatMap((string) => (string ? { kind, string } : []));
}
