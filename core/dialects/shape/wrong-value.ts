import type { DefinedError } from 'ajv';
import type { JsonNode } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { FIXED_EDGES } from '../flows/read-exits';
import { FLOW_KEYS, KEYS } from '../keys';
import type { Place } from './place';
import { isNearly } from './spelling';
import { alternatives, capitalize } from './phrases';

const TYPE_WORDS = new Map([
  ['string', 'a string'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
  ['object', 'an object'],
  ['array', 'a list'],
]);

/** What other languages call JSON Schema's types. */
const TYPE_SYNONYMS = new Map([
  ['string', ['str', 'text']],
  ['number', ['float', 'double', 'decimal']],
  ['integer', ['int', 'long']],
  ['boolean', ['bool']],
  ['object', ['dict', 'map']],
  ['array', ['list']],
  ['null', ['none', 'nil']],
]);

/** One item of each list, to show its form. */
const SAMPLE_ITEMS = new Map([
  [KEYS.states, '{ "name": "…", "state_prompt": "…" }'],
  [KEYS.edges, '{ "destination_state_name": "…", "description": "…" }'],
  [KEYS.tools, '{ "name": "…", … }'],
  [KEYS.generalTools, '{ "name": "…", … }'],
  ['headers', '{ "key": "…", "value": "…" }'],
  ['query_params', '{ "key": "…", "value": "…" }'],
]);

const FLOW_EDGE = '{ "id": "…", "destination_node_id": "…", "transition_condition": { … } }';

const FLOW_SAMPLE_ITEMS = new Map([
  [FLOW_KEYS.nodes, '{ "id": "…", "type": "conversation", … }'],
  [KEYS.edges, FLOW_EDGE],
  [FLOW_KEYS.goBack, '{ "id": "…", "transition_condition": { … } }'],
  ['equations', '{ "left": "{{…}}", "operator": "==", "right": "…" }'],
  [KEYS.tools, '{ "type": "custom", "name": "…", … }'],
]);

/** The form of the objects that people write as a bare string. */
const SAMPLE_OBJECTS = new Map([
  [FLOW_KEYS.instruction, '{ "type": "prompt", "text": "…" }'],
  [FLOW_KEYS.condition, '{ "type": "prompt", "prompt": "…" }'],
  [FLOW_KEYS.global, '{ "condition": "…" }'],
  [FLOW_KEYS.position, '{ "x": 0, "y": 0 }'],
  ['model_choice', '{ "type": "cascading", "model": "…" }'],
  ...FIXED_EDGES.map(({ key }): [string, string] => [key, FLOW_EDGE]),
]);

export function explainWrongValue(place: Place, error: DefinedError): string {
  const subject = capitalize(place.label);
  switch (error.keyword) {
    case 'type': {
      // ajv's typings say that this is one name, but it is a list where the schema has one.
      const expected = expectedTypes(place, [error.params.type].flat());
      const words = expected.flatMap((type) => TYPE_WORDS.get(type) ?? []);
      const fault = `${subject} must be ${alternatives(words)}, not ${describe(place.node)}.`;
      return `${fault} ${schemaAdvice(place) ?? typeAdvice(place, expected)}`;
    }
    case 'enum':
      return place.role === 'schema'
        ? explainTypeName(place, error.params.allowedValues)
        : explainChoice(place, error.params.allowedValues);
    case 'minItems':
      return `${subject} is empty. Add at least one value.`;
    case 'maxItems':
      return `${subject} has more than ${error.params.limit} items, which is the most that ${place.dialect.label} takes.`;
    case 'minimum':
      return `${subject} must be at least ${error.params.limit}. Raise it, or remove it.`;
    // The schemas use this only to forbid an empty string.
    case 'not':
      return `${subject} is empty, which ${place.dialect.label} refuses. Fill it in.`;
    default:
      return `${subject} is not valid here.`;
  }
}

/** A schema may also be `true`, and a Retell map a list, but that is never what was meant. */
function expectedTypes(place: Place, types: readonly string[]): readonly string[] {
  const isMapOrSchema = types[0] === 'object';
  return isMapOrSchema || place.role === 'parameter' ? ['object'] : types;
}

function describe(node: JsonNode): string {
  if (node.kind === 'literal') {
    return typeof node.value === 'number' ? 'a number' : String(node.value);
  }
  return TYPE_WORDS.get(node.kind) ?? node.kind;
}

/** The ways in which people get JSON Schema wrong. */
function schemaAdvice({ node, role, key, isItem }: Place): string | undefined {
  if (role === 'parameter' || (role === 'schema' && key === 'items')) {
    const type = node.kind === 'string' ? typeMeantBy(node) : undefined;
    return `Write it as { "type": "${type ?? 'string'}" }.`;
  }
  if (role === 'parameter-map') {
    return 'Write it as { "name": { "type": "string" } }, with a key for each value.';
  }
  if (role !== 'schema' || isItem) {
    return undefined;
  }
  if (key === 'required' && node.kind === 'literal') {
    return 'Remove it, and list the required names beside "properties", as "required": ["…"].';
  }
  if (key === KEYS.parameters && !holdsJson(node, ['object'])) {
    return 'Write it as { "type": "object", "properties": { … } }.';
  }
  return undefined;
}

function typeAdvice({ node, dialect, key, isItem }: Place, expected: readonly string[]): string {
  const sample = (dialect.kind === 'flow' ? FLOW_SAMPLE_ITEMS : SAMPLE_ITEMS).get(key);
  if (holdsJson(node, expected)) {
    return 'Write the value itself, without quotes around it.';
  }
  if (expected.includes('string')) {
    return stringAdvice(node, key);
  }
  if (expected.includes('array')) {
    return `Write it as [${sample ?? (node.kind === 'string' ? quote(node.value) : '…')}].`;
  }
  if (expected.includes('object')) {
    return `Write it as ${(isItem ? sample : SAMPLE_OBJECTS.get(key)) ?? '{ "…": … }'}.`;
  }
  return expected.includes('number') ? 'Write it in digits alone.' : 'Write one of the two.';
}

function stringAdvice(node: JsonNode, key: string): string {
  if (key === 'speak_during_execution') {
    return 'Write the words that the agent should say, or remove it.';
  }
  if (node.kind === 'literal' && node.value !== null) {
    return 'Put it in quotes.';
  }
  return node.kind === 'array' && key.endsWith('_prompt')
    ? 'Join its lines into one string, with \\n between them.'
    : 'Write it as text in quotes.';
}

const JSON_IN_STRING = new Map([
  ['number', /^-?\d+(\.\d+)?$/],
  ['boolean', /^(true|false)$/],
  ['object', /^\{\s*["}]/],
  ['array', /^\[.*\]$/s],
]);

/** Whether the value is right but for the quotes around it. */
function holdsJson(node: JsonNode, expected: readonly string[]): boolean {
  return (
    node.kind === 'string' && expected.some((type) => JSON_IN_STRING.get(type)?.test(node.value))
  );
}

function explainChoice({ node, dialect, label }: Place, allowed: readonly unknown[]): string {
  const names = allowed.filter((name) => typeof name === 'string');
  const word = node.kind === 'string' && /[a-z]{3}/i.test(node.value) ? node.value : undefined;
  const meant = word === undefined ? undefined : names.find((name) => isNearly(word, name));
  const written = node.kind === 'string' ? quote(node.value) : describe(node);
  const choices = alternatives((meant ? [meant] : names).map(quote));
  return `${capitalize(label)} is ${written}, which ${dialect.label} does not take. Use ${choices}.`;
}

function explainTypeName({ node, label }: Place, allowed: readonly unknown[]): string {
  const names = allowed.filter((name) => typeof name === 'string');
  const written = node.kind === 'string' ? quote(node.value) : describe(node);
  if (names.length === 1) {
    return `${capitalize(label)} must be "object", not ${written}. Change it, and describe each value under "properties".`;
  }
  const meant = typeMeantBy(node);
  const choices = alternatives((meant ? [meant] : names).map(quote));
  return `${capitalize(label)} is ${written}, which is not a JSON Schema type. Use ${choices}.`;
}

function typeMeantBy(node: JsonNode): string | undefined {
  const written = node.kind === 'string' ? node.value : describe(node);
  const match = [...TYPE_SYNONYMS].find(
    ([type, synonyms]) => isNearly(written, type) || synonyms.includes(written.toLowerCase()),
  );
  return match?.[0];
}
