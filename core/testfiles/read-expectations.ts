import type { JsonNode } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { EXPECT_KEYS, TEST_KEYS } from './keys';
import type { Expectations, ExpectedCall } from './test-file';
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
  return {
    state: reader.text(values.get(EXPECT_KEYS.state), '"state" must be the name of a state.'),
    path: path && { span: path.span, states: states(EXPECT_KEYS.path) },
    visits: states(EXPECT_KEYS.visits),
    neverVisits: states(EXPECT_KEYS.neverVisits),
    variables: reader.namedValues(
      values.get(EXPECT_KEYS.variables),
      '"variables" must be an object, such as { "service": "cleaning" }.',
    ),
    called: readCalls(reader, values.get(EXPECT_KEYS.called), EXPECT_KEYS.called),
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
      keys: [TEST_KEYS.name, TEST_KEYS.args],
      fault,
      required: { [TEST_KEYS.name]: 'This call needs the "name" of a tool.' },
    });
    const name = reader.text(values.get(TEST_KEYS.name), '"name" must be the name of a tool.');
    const args = values.get(TEST_KEYS.args);
    reader.properties(args, '"args" must be an object, such as { "day": "Monday" }.');
    return name ? { span: item.span, name, ...(args?.kind === 'object' && { args }) } : [];
  });
}

function readWords(reader: ValueReader, node: JsonNode | undefined, key: string): JsonString[] {
  const fault = `"${key}" must be a text or a list of texts, none of them empty.`;
  const items = node?.kind === 'string' ? [node] : reader.items(node, fault);
  return items.flatMap((item) => reader.text(item, fault) ?? []);
}

function readEnded(reader: ValueReader, node: JsonNode | undefined): Expectations['ended'] {
  if (node?.kind === 'literal' && typeof node.value === 'boolean') {
    return { span: node.span, value: node.value };
  }
  reader.blame(node, '"ended" must be true or false.');
  return undefined;
}
