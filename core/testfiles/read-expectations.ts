import { toExactValue } from '../syntax/exact-json';
import { propertiesOf, stringAt, type JsonNode } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { EXPECT_KEYS, TEST_KEYS } from './keys';
import { faultOfPattern, patternIn } from './pattern';
import type { Expectations, ExpectedCall, ExpectedWords } from './test-file';
import type { ValueReader } from './value-reader';

export function readExpectations(reader: ValueReader, node: JsonNode | undefined): Expectations {
  const values = reader.object(node, {
    keys: Object.values(EXPECT_KEYS),
    fault: '"expect" must be an object, such as { "state": "booking" }.',
    noun: 'expectation',
  });
  const states = (key: string): JsonString[] =>
    reader.texts(values.get(key), `"${key}" must be a list of states, such as ["booking"].`);
  const path = values.get(EXPECT_KEYS.path);
  const variables = reader.namedValues(
    values.get(EXPECT_KEYS.variables),
    '"variables" must be an object, such as { "service": "cleaning" }.',
  );
  variables.forEach(({ valueNode }) => checkIfPattern(reader, valueNode));
  return {
    state: reader.text(values.get(EXPECT_KEYS.state), '"state" must be the name of a state.'),
    path: path && { span: path.span, states: states(EXPECT_KEYS.path) },
    visits: states(EXPECT_KEYS.visits),
    neverVisits: states(EXPECT_KEYS.neverVisits),
    variables,
    called: readCalls(reader, values.get(EXPECT_KEYS.called), EXPECT_KEYS.called),
    calledInOrder: readCalls(
      reader,
      values.get(EXPECT_KEYS.calledInOrder),
      EXPECT_KEYS.calledInOrder,
    ),
    notCalled: readCalls(reader, values.get(EXPECT_KEYS.notCalled), EXPECT_KEYS.notCalled),
    says: readWords(reader, values.get(EXPECT_KEYS.says), EXPECT_KEYS.says),
    neverSays: readWords(reader, values.get(EXPECT_KEYS.neverSays), EXPECT_KEYS.neverSays),
    ended: readEnded(reader, values.get(EXPECT_KEYS.ended)),
  };
}

/** An empty list asks for nothing. */
export function expectsSomething(expectations: Expectations): boolean {
  return Object.values(expectations).some((each) =>
    Array.isArray(each) ? each.length > 0 : each !== undefined,
  );
}

/** For a transition's name in `called` or `not_called`. */
export function adviceOnMove(isForbidden: boolean): string {
  const key = isForbidden ? EXPECT_KEYS.neverVisits : EXPECT_KEYS.visits;
  return `A transition is not a call. Name its state in "${key}".`;
}

function readCalls(reader: ValueReader, node: JsonNode | undefined, key: string): ExpectedCall[] {
  const fault = `"${key}" must be a list of tools, each a name or { "name": …, "args": {…} }.`;
  return reader.items(node, fault).flatMap((item) => {
    if (item.kind !== 'object') {
      const name = reader.text(item, fault);
      return name ? { span: item.span, name } : [];
    }
    const values = reader.object(item, {
      keys: [
        TEST_KEYS.name,
        TEST_KEYS.args,
        ...(key === EXPECT_KEYS.called ? [TEST_KEYS.times] : []),
      ],
      fault,
      required: { [TEST_KEYS.name]: 'This call needs the "name" of a tool.' },
    });
    const name = reader.text(values.get(TEST_KEYS.name), '"name" must be the name of a tool.');
    const args = values.get(TEST_KEYS.args);
    reader
      .properties(args, '"args" must be an object, such as { "day": "Monday" }.')
      .forEach(({ value }) => checkPatternsIn(reader, value));
    const times = reader.count(
      values.get(TEST_KEYS.times),
      '"times" must be a whole number above 0. For no call at all, use "not_called".',
    );
    return name ? { span: item.span, name, times, ...(args?.kind === 'object' && { args }) } : [];
  });
}

function readWords(reader: ValueReader, node: JsonNode | undefined, key: string): ExpectedWords[] {
  const fault = `"${key}" must be a text, { "matches": "…" } or a list of those, none of them empty.`;
  const isSingle = node?.kind === 'string' || node?.kind === 'object';
  return (isSingle ? [node] : reader.items(node, fault)).flatMap((item): ExpectedWords | [] => {
    if (item.kind !== 'object') {
      return reader.text(item, fault) ?? [];
    }
    const needs = 'This needs "matches", a regular expression in a string.';
    const pattern = reader
      .object(item, { keys: [TEST_KEYS.matches], fault, required: { [TEST_KEYS.matches]: needs } })
      .get(TEST_KEYS.matches);
    if (pattern?.kind !== 'string') {
      reader.blame(pattern, needs);
      return [];
    }
    checkIfPattern(reader, item);
    return { span: item.span, value: pattern.value, isPattern: true };
  });
}

/** An argument may have a pattern at any depth. */
function checkPatternsIn(reader: ValueReader, node: JsonNode | undefined): void {
  checkIfPattern(reader, node);
  const parts = node?.kind === 'array' ? node.items : propertiesOf(node).map(({ value }) => value);
  parts.forEach((part) => checkPatternsIn(reader, part));
}

function checkIfPattern(reader: ValueReader, node: JsonNode | undefined): void {
  const written = stringAt(node, TEST_KEYS.matches);
  const pattern = node && written && patternIn(toExactValue(node));
  const fault = pattern === undefined ? undefined : faultOfPattern(pattern);
  if (written && fault) {
    reader.blameBeyondSchema(written, fault);
  }
}

function readEnded(reader: ValueReader, node: JsonNode | undefined): Expectations['ended'] {
  if (node?.kind === 'literal' && typeof node.value === 'boolean') {
    return { span: node.span, value: node.value };
  }
  reader.blame(node, '"ended" must be true or false.');
  return undefined;
}
