import { readMock } from '../model/tool-mock';
import { toExactValue } from '../syntax/exact-json';
import { isAbsentOrNull, propertiesOf, stringAt, type JsonNode } from '../syntax/json-node';
import { isIntact, parseJson } from '../syntax/json-tree';
import { nearestName } from '../syntax/nearest-name';
import { syntaxProblems, type Values } from '../syntax/shape-reader';
import { compareSpans } from '../syntax/span';
import { quote } from '../syntax/wording';
import { parseClock } from './clock';
import { TEST_KEYS } from './keys';
import { expectsSomething, readExpectations } from './read-expectations';
import { readGuarantee } from './read-guarantees';
import type { Scenario, Shared, TestFile, TestProblem, Turn, WrittenMock } from './test-file';
import { ValueReader } from './value-reader';

const FILE_EXAMPLE = '{ "agent": "./clinic.agent.json", "scenarios": [] }';

const SHARED_KEYS = [TEST_KEYS.variables, TEST_KEYS.mocks, TEST_KEYS.expect];

const SCENARIO_KEYS = [
  TEST_KEYS.name,
  TEST_KEYS.description,
  TEST_KEYS.startingState,
  TEST_KEYS.clock,
  TEST_KEYS.variables,
  TEST_KEYS.mocks,
  TEST_KEYS.turns,
  TEST_KEYS.userPrompt,
  TEST_KEYS.maxTurns,
  TEST_KEYS.metrics,
  TEST_KEYS.expect,
  // Retell's test cases carry this, and may be pasted in as they are.
  'type',
];

/** Keeps what is right and notes what is wrong. schemas/scenarios.schema.json says the same. */
export function readTestFile(text: string): TestFile {
  const tree = parseJson(text);
  const reader = new ValueReader();
  const values = reader.object(tree.root, {
    keys: [TEST_KEYS.agent, TEST_KEYS.scenarios, TEST_KEYS.guarantees, ...SHARED_KEYS, '$schema'],
    fault: `A test file must be an object, such as ${FILE_EXAMPLE}.`,
    required: {
      [TEST_KEYS.agent]: 'The test file needs "agent", the path of the agent that it tests.',
      ...(!hasGuarantees(tree.root) && {
        [TEST_KEYS.scenarios]: 'The test file needs a list of "scenarios", or one of "guarantees".',
      }),
    },
  });
  const agent = reader.text(
    values.get(TEST_KEYS.agent),
    '"agent" must be a path, such as "./clinic.agent.json".',
  );
  const shared = readShared(reader, values);
  const nodes = reader.items(values.get(TEST_KEYS.scenarios), '"scenarios" must be a list.');
  const names = new Set<string>();
  // What the parser guesses after a syntax error is worth using, but not worth blaming.
  const certain = (problems: readonly TestProblem[]): TestProblem[] =>
    isIntact(tree) ? problems.toSorted((one, other) => compareSpans(one.span, other.span)) : [];
  const scenarios = nodes
    .map((node) => readScenario(node, shared, names))
    .map((scenario) => ({ ...scenario, problems: certain(scenario.problems) }));
  const guarantees = reader
    .items(values.get(TEST_KEYS.guarantees), '"guarantees" must be a list.')
    .map(readGuarantee)
    .map((written) => ({
      ...written,
      guarantee: isIntact(tree) ? written.guarantee : undefined,
      problems: certain(written.problems),
    }));
  const problems = [
    ...syntaxProblems(tree, `The test file is empty. Start with ${FILE_EXAMPLE}.`),
    ...certain(reader.problems),
  ];
  return { tree, agent, shared, scenarios, guarantees, problems };
}

/** A misspelled key counts, since it has a message of its own. */
function hasGuarantees(root: JsonNode | undefined): boolean {
  return propertiesOf(root).some(
    ({ key, value }) =>
      !isAbsentOrNull(value) &&
      (key.value === TEST_KEYS.guarantees || nearestName(key.value, [TEST_KEYS.guarantees])),
  );
}

function readShared(reader: ValueReader, values: Values): Shared {
  return {
    variables: reader.namedValues(
      values.get(TEST_KEYS.variables),
      '"dynamic_variables" must be an object, such as { "clinic": "Elm Street" }.',
    ),
    mocks: reader
      .items(values.get(TEST_KEYS.mocks), '"tool_mocks" must be a list.')
      .map((item) => readWrittenMock(reader, item)),
    expect: readExpectations(reader, values.get(TEST_KEYS.expect)),
  };
}

function readScenario(node: JsonNode, shared: Shared, takenNames: Set<string>): Scenario {
  const reader = new ValueReader();
  const values = reader.object(node, {
    keys: SCENARIO_KEYS,
    fault: 'A scenario must be an object with a "name", and "turns" or a "user_prompt".',
    required: { [TEST_KEYS.name]: 'This scenario needs a "name".' },
  });
  const text = (key: string, what: string) =>
    reader.text(values.get(key), `"${key}" must be ${what}.`);
  const list = (key: string) => reader.items(values.get(key), `"${key}" must be a list.`);
  const scenario: Scenario = {
    node,
    name: text(TEST_KEYS.name, 'a text that is not empty'),
    startingState: text(TEST_KEYS.startingState, 'the name of a state'),
    clock: readClock(reader, values.get(TEST_KEYS.clock)),
    shared,
    ...readShared(reader, values),
    turns: list(TEST_KEYS.turns).map((item) => readTurn(reader, item)),
    userPrompt: text(TEST_KEYS.userPrompt, 'a text that tells a model whom to play'),
    maxTurns: reader.count(
      values.get(TEST_KEYS.maxTurns),
      '"max_turns" must be a whole number above 0, such as 10.',
    ),
    metrics: reader.texts(
      values.get(TEST_KEYS.metrics),
      '"metrics" must be a list of statements, such as ["The agent confirmed the time."].',
    ),
    problems: reader.problems,
  };
  // A misspelled key is the cause of whatever then seems to be missing.
  if (reader.problems.length === 0) {
    checkWhole(reader, scenario, values);
  }
  const { name } = scenario;
  if (name) {
    if (takenNames.has(name.value)) {
      const message = `An earlier scenario is also named ${quote(name.value)}. Results and recordings go by name, so rename one.`;
      reader.blameBeyondSchema(name, message);
    }
    takenNames.add(name.value);
  }
  return scenario;
}

function checkWhole(reader: ValueReader, scenario: Scenario, values: Values): void {
  const { node, name = node, userPrompt, turns, metrics, shared } = scenario;
  if (userPrompt && turns.length > 0) {
    const message = 'A scenario has either "turns" or a "user_prompt". Remove one of them.';
    reader.blameBeyondSchema(userPrompt, message);
  } else if (!userPrompt && !values.has(TEST_KEYS.turns)) {
    const message = 'This scenario has no caller. Add "turns", or a "user_prompt" for a model.';
    reader.blameBeyondSchema(name, message);
  }
  const expectations = [shared, scenario, ...turns].map(({ expect }) => expect);
  if (metrics.length === 0 && !expectations.some(expectsSomething)) {
    const message =
      'This scenario expects nothing, so it checks nothing. Add "expect" or "metrics".';
    reader.problems.push({ span: name.span, message, isBeyondSchema: true, expectsNothing: true });
  }
}

function readTurn(reader: ValueReader, node: JsonNode): Turn {
  const values = reader.object(node, {
    keys: [TEST_KEYS.user, TEST_KEYS.expect],
    fault: 'A turn must be an object, such as { "user": "Hello" }.',
    required: { [TEST_KEYS.user]: 'This turn needs "user", what the caller says.' },
  });
  return {
    node,
    user: reader.text(values.get(TEST_KEYS.user), '"user" must be a text that is not empty.'),
    expect: readExpectations(reader, values.get(TEST_KEYS.expect)),
  };
}

function readWrittenMock(reader: ValueReader, node: JsonNode): WrittenMock {
  const earlier = reader.problems.length;
  reader.object(node, {
    keys: [TEST_KEYS.toolName, 'input_match_rule', 'output', 'result'],
    fault: 'A mock must be an object with "tool_name", "input_match_rule" and "output".',
  });
  const mock = readMock(toExactValue(node));
  if ('needs' in mock && reader.problems.length === earlier) {
    reader.blame(node, `This mock needs ${mock.needs}.`);
  }
  const toolName = stringAt(node, TEST_KEYS.toolName);
  return { node, toolName, mock: 'needs' in mock ? undefined : mock };
}

function readClock(reader: ValueReader, node: JsonNode | undefined): number | undefined {
  const time = node?.kind === 'string' ? parseClock(node.value) : undefined;
  const fault = '"clock" must be a date and time with a zone, such as "2026-03-02T09:00:00-08:00".';
  if (node?.kind !== 'string') {
    reader.blame(node, fault);
  } else if (time === undefined) {
    reader.blameBeyondSchema(node, fault);
  }
  return time;
}
