import type { Earlier, Guarantee, GuaranteeCondition, Subject } from '../model/guarantee';
import type { JsonNode, JsonRecord } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { Values } from '../syntax/shape-reader';
import { GUARANTEE_KEYS as KEYS, TEST_KEYS } from './keys';
import type { TestFile, WrittenGuarantee, WrittenSubject } from './test-file';
import { ValueReader } from './value-reader';

const SUBJECTS = [KEYS.visit, KEYS.call, KEYS.say];
const CONDITIONS = [KEYS.onlyAfter, KEYS.onlyIn, KEYS.neverIn, KEYS.needs, KEYS.atMost];

const WANTED = {
  visit: 'the name of a state or a node',
  call: 'the name of a tool',
  say: 'a text that is not empty',
};

const AFTER_FAULT = '"only_after" must be either { "visit": "safety" } or { "call": "find_slot" }.';

export function readGuarantee(node: JsonNode): WrittenGuarantee {
  const reader = new ValueReader();
  const values = reader.object(node, {
    keys: [TEST_KEYS.name, TEST_KEYS.description, ...SUBJECTS, ...CONDITIONS],
    fault:
      'A guarantee must be an object, such as { "call": "end_call", "never_in": ["booking"] }.',
  });
  const names = (key: string, what: string, example: string): JsonString[] => {
    const fault = `"${key}" must be a list of one or more ${what}, such as ["${example}"].`;
    const list = values.get(key);
    reader.blame(list?.kind === 'array' && list.items.length === 0 ? list : undefined, fault);
    return reader.texts(list, fault);
  };
  const parts = {
    node,
    name: reader.text(values.get(TEST_KEYS.name), '"name" must be a text that is not empty.'),
    subject: readSubjects(reader, values, SUBJECTS)[0],
    earlier: readEarlier(reader, values.get(KEYS.onlyAfter)),
    onlyIn: names(KEYS.onlyIn, 'states', 'booking'),
    neverIn: names(KEYS.neverIn, 'states', 'booking'),
    needs: names(KEYS.needs, 'variables', 'postcode'),
    atMost: readTimes(reader, values.get(KEYS.atMost)),
  };
  // A misspelled key is the cause of whatever then seems to be missing.
  if (reader.problems.length === 0) {
    checkWhole(reader, node, values);
  }
  const { problems } = reader;
  return { ...parts, problems, guarantee: problems.length === 0 ? meaningOf(parts) : undefined };
}

/** Those that are well formed. */
export function guaranteesIn({ guarantees }: Pick<TestFile, 'guarantees'>): Guarantee[] {
  return guarantees.flatMap(({ guarantee }) => guarantee ?? []);
}

/** As a test file spells it. */
export function writeGuarantee({ name, subject, conditions }: Guarantee): JsonRecord {
  return {
    ...(name !== undefined && { [TEST_KEYS.name]: name }),
    [subject.kind]: subject.name,
    ...Object.fromEntries(conditions.map(entryOf)),
  };
}

function entryOf(condition: GuaranteeCondition): [string, JsonRecord[string]] {
  switch (condition.kind) {
    case 'only-after':
      return [KEYS.onlyAfter, { [condition.earlier.kind]: condition.earlier.name }];
    case 'only-in':
      return [KEYS.onlyIn, condition.stages];
    case 'never-in':
      return [KEYS.neverIn, condition.stages];
    case 'needs':
      return [KEYS.needs, condition.variables];
    case 'at-most':
      return [KEYS.atMost, condition.times];
  }
}

function readSubjects<Kind extends Subject['kind']>(
  reader: ValueReader,
  values: Values,
  kinds: readonly Kind[],
): WrittenSubject<Kind>[] {
  return kinds.flatMap((kind) => {
    const name = reader.text(values.get(kind), `"${kind}" must be ${WANTED[kind]}.`);
    return name ? { kind, name } : [];
  });
}

function readEarlier(
  reader: ValueReader,
  node: JsonNode | undefined,
): WrittenSubject<Earlier['kind']> | undefined {
  const known = reader.problems.length;
  const keys = [KEYS.visit, KEYS.call];
  const subjects = readSubjects(reader, reader.object(node, { keys, fault: AFTER_FAULT }), keys);
  if (node && subjects.length !== 1 && reader.problems.length === known) {
    reader.blameBeyondSchema(node, AFTER_FAULT);
  }
  return subjects[0];
}

function readTimes(reader: ValueReader, node: JsonNode | undefined): number | undefined {
  const times = node?.kind === 'literal' ? node.value : undefined;
  if (typeof times === 'number' && Number.isInteger(times) && times >= 0) {
    return times;
  }
  reader.blame(node, '"at_most" must be a whole number, such as 1. With 0, it must never happen.');
  return undefined;
}

function checkWhole(reader: ValueReader, node: JsonNode, values: Values): void {
  const [subject, second] = SUBJECTS.flatMap((key) => values.get(key) ?? []);
  const place = values.get(KEYS.onlyIn) ?? values.get(KEYS.neverIn);
  if (!subject) {
    reader.blameBeyondSchema(node, 'This guarantee needs a subject: "visit", "call" or "say".');
  } else if (second) {
    const message = 'A guarantee has one subject. Give this one a guarantee of its own.';
    reader.blameBeyondSchema(second, message);
  } else if (!CONDITIONS.some((key) => values.has(key))) {
    const message =
      'This guarantee has no condition, so it checks nothing. Add "only_after", "only_in", "never_in", "needs" or "at_most".';
    reader.blameBeyondSchema(subject, message);
  } else if (place && values.has(KEYS.visit)) {
    const message =
      'A visit is in no other state, so this can never apply. For an order, use "only_after".';
    reader.blameBeyondSchema(place, message);
  }
}

function meaningOf(parts: Omit<WrittenGuarantee, 'guarantee' | 'problems'>): Guarantee | undefined {
  const { name, subject, earlier, onlyIn, neverIn, needs, atMost } = parts;
  const valuesOf = (strings: readonly JsonString[]) => strings.map(({ value }) => value);
  const conditions: (GuaranteeCondition | false | undefined)[] = [
    earlier && { kind: 'only-after', earlier: { kind: earlier.kind, name: earlier.name.value } },
    onlyIn.length > 0 && { kind: 'only-in', stages: valuesOf(onlyIn) },
    neverIn.length > 0 && { kind: 'never-in', stages: valuesOf(neverIn) },
    needs.length > 0 && { kind: 'needs', variables: valuesOf(needs) },
    atMost !== undefined && { kind: 'at-most', times: atMost },
  ];
  return (
    subject && {
      name: name?.value,
      subject: { kind: subject.kind, name: subject.name.value },
      conditions: conditions.filter((condition) => typeof condition === 'object'),
    }
  );
}
