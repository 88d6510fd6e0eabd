import type { Agent } from '../model/agent';
import { propertiesOf } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { compareSpans, touches } from '../syntax/span';
import { stageMockedAs, toolsByTestName } from './agent-names';
import type {
  Expectations,
  ExpectedCall,
  NamedValue,
  Scenario,
  Shared,
  TestFile,
  WrittenGuarantee,
  WrittenSubject,
} from './test-file';

/** A place where a test file names a part of its agent. */
export interface TestName {
  readonly kind: 'state' | 'tool' | 'variable';
  readonly name: string;
  readonly string: JsonString;
  /** Absent in a guarantee and at the top of the file, where a name counts for every scenario. */
  readonly scenario?: Scenario;
  /** A starting state, an input and a mock set the call up. A prohibition is what must not happen. */
  readonly place: 'setup' | 'expectation' | 'prohibition';
  /** A mock names a tool or, in a flow, the node that runs it. */
  readonly isMock?: boolean;
  readonly isInGuarantee?: boolean;
  /** A guarantee asks for it, so its absence makes the guarantee harder to meet, not idle. */
  readonly isDemanded?: boolean;
}

export type TestParts = Pick<TestFile, 'shared' | 'scenarios' | 'guarantees'>;

type Name = Omit<TestName, 'scenario'>;

/** The system variables whose values are names of states. */
const STATE_VARIABLES = [
  'current_agent_state',
  'previous_agent_state',
  'current_node',
  'previous_node',
];

/** In the file's order. Only the agent can tell which tools' arguments are variables. */
export function namesInTests(file: TestParts, agent?: Agent): TestName[] {
  const extractors = new Set(
    [...(agent ? toolsByTestName(agent) : [])]
      .filter(([, tools]) => tools.some(({ effect }) => effect.kind === 'extract'))
      .map(([name]) => name),
  );
  const inShared = (shared: Shared): Name[] => [
    ...setUpNames(shared, agent),
    ...expectedNames(shared.expect, extractors),
  ];
  const inScenarios = file.scenarios.flatMap((scenario) =>
    [
      ...named('state', 'setup', [scenario.startingState]),
      ...inShared(scenario),
      ...scenario.turns.flatMap(({ expect }) => expectedNames(expect, extractors)),
    ].map((name) => ({ ...name, scenario })),
  );
  const inGuarantees = file.guarantees
    .flatMap(guaranteedNames)
    .map((name) => ({ ...name, isInGuarantee: true }));
  return [...inShared(file.shared), ...inScenarios, ...inGuarantees].sort((first, second) =>
    compareSpans(first.string.span, second.string.span),
  );
}

export function testNameAt(file: TestFile, agent: Agent, offset: number): TestName | undefined {
  return namesInTests(file, agent).find(({ string }) => touches(string.span, offset));
}

export function testNamesOf(
  file: TestFile,
  agent: Agent,
  { kind, name }: Pick<TestName, 'kind' | 'name'>,
): TestName[] {
  return namesInTests(file, agent).filter((each) => each.kind === kind && each.name === name);
}

function setUpNames({ variables, mocks }: Shared, agent: Agent | undefined): Name[] {
  return [
    ...variables.flatMap(({ name }) => named('variable', 'setup', [name])),
    ...mocks.flatMap(({ toolName }) => {
      const isStage = agent && toolName && stageMockedAs(agent, toolName.value);
      return named(isStage ? 'state' : 'tool', 'setup', [toolName]).map((name) => ({
        ...name,
        isMock: true,
      }));
    }),
  ];
}

function expectedNames(expect: Expectations, extractors: ReadonlySet<string | undefined>): Name[] {
  const { state, path, visits, neverVisits, variables, called, calledInOrder, notCalled } = expect;
  const inCall = ({ name, args }: ExpectedCall, place: Name['place']): Name[] => {
    const extracted = extractors.has(name.value) ? propertiesOf(args).map(({ key }) => key) : [];
    return [...named('tool', place, [name]), ...named('variable', place, extracted)];
  };
  return [
    ...named('state', 'expectation', [state, ...(path?.states ?? []), ...visits]),
    ...named('state', 'prohibition', neverVisits),
    ...variables.flatMap(namesInExpectedValue),
    ...[...called, ...calledInOrder].flatMap((call) => inCall(call, 'expectation')),
    ...notCalled.flatMap((call) => inCall(call, 'prohibition')),
  ];
}

function guaranteedNames(written: WrittenGuarantee): Name[] {
  const { subject, earlier, onlyIn, neverIn, needs, atMost } = written;
  const inSubject = (each: WrittenSubject | undefined, place: Name['place']): Name[] =>
    each && each.kind !== 'say'
      ? named(each.kind === 'visit' ? 'state' : 'tool', place, [each.name])
      : [];
  const demanded = [
    ...inSubject(earlier, 'expectation'),
    ...named('state', 'expectation', onlyIn),
    ...named('variable', 'expectation', needs),
  ];
  return [
    ...inSubject(subject, atMost === 0 ? 'prohibition' : 'expectation'),
    ...named('state', 'expectation', neverIn),
    ...demanded.map((name) => ({ ...name, isDemanded: true })),
  ];
}

function namesInExpectedValue({ name, value, valueNode }: NamedValue): Name[] {
  const isState = STATE_VARIABLES.includes(name.value) && valueNode?.kind === 'string';
  return [
    ...named('variable', value === null ? 'prohibition' : 'expectation', [name]),
    ...named('state', 'expectation', isState ? [valueNode] : []),
  ];
}

function named(
  kind: Name['kind'],
  place: Name['place'],
  strings: readonly (JsonString | undefined)[],
): Name[] {
  return strings.flatMap((string) => (string ? { kind, name: string.value, string, place } : []));
}
