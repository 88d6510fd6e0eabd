import { KEYS } from '../../dialects/keys';
import type { Parameter, Parameters } from '../../model/parameters';
import { writeJson } from '../../syntax/exact-json';
import {
  isAbsentOrNull,
  itemsAt,
  stringsAt,
  valueAt,
  type JsonNode,
  type JsonRecord,
} from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import type { Carrier } from './carrier';

/** Source: retell-sdk 5.66.1. Besides these, an extraction has only a choice among texts. */
const EXTRACTED_TYPES = ['string', 'number', 'boolean'];

/** What an extraction node must collect in place of an edge's parameters. */
export function variablesFor(parameters: Parameters, edge: string, carrier: Carrier): JsonRecord[] {
  const carried = ['type', 'properties', 'required'];
  carrier.leaveOutAllBut(parameters.node, carried, `the parameters of ${edge}`);
  const names = new Set(parameters.properties.map(({ name }) => name.value));
  for (const { span, value } of parameters.required.filter((each) => !names.has(each.value))) {
    carrier.remark('left-out', span, `${quote(value)}, which ${edge} requires and never describes`);
  }
  return parameters.properties.map((parameter) => variableFor(parameter, edge, carrier));
}

function variableFor(parameter: Parameter, edge: string, carrier: Carrier): JsonRecord {
  const { name, schema, description } = parameter;
  const owner = `the value ${quote(name.value)} on ${edge}`;
  const choices = choicesOf(schema);
  const { type, change } = choices ? typeOfChoices(choices.items) : typeOf(parameter);
  if (change) {
    carrier.remark('value-type', name.span, `${quote(name.value)} on ${edge} ${change}`);
  }
  const isDescribed = description !== undefined && description.value.trim() !== '';
  if (!isDescribed) {
    carrier.remark('filled-in', name.span, `The name stands in for a description of ${owner}`);
  }
  const examples = type === 'string' ? stringsAt(schema, 'examples') : [];
  const hasExamples = examples.length > 0 && examples.length === itemsAt(schema, 'examples').length;
  if (schema?.kind === 'object') {
    const carried = ['type', KEYS.description, choices?.key ?? [], hasExamples ? 'examples' : []];
    carrier.leaveOutAllBut(schema, carried.flat(), owner);
  }
  return {
    type,
    [KEYS.name]: name.value,
    [KEYS.description]: isDescribed ? carrier.text(description) : name.value,
    ...(choices && { choices: choices.items.map((choice) => textOf(choice, carrier)) }),
    ...(hasExamples && { examples: examples.map(({ value }) => value) }),
  };
}

interface ExtractedType {
  readonly type: string;
  /** How it differs from the parameter's, to follow the value's name. */
  readonly change?: string;
}

function typeOf({ schema, type: single }: Parameter): ExtractedType {
  const listed = stringsAt(schema, 'type').map(({ value }) => value);
  const types = single === undefined ? listed.filter((each) => each !== 'null') : [single];
  const [type, second] = types;
  if (type === undefined) {
    return { type: 'string', change: 'had no type, and is now text' };
  }
  if (second === undefined && EXTRACTED_TYPES.includes(type)) {
    return { type };
  }
  return second === undefined && type === 'integer'
    ? { type: 'number', change: 'was a whole number, and can now be any number' }
    : { type: 'string', change: `had the type ${types.map(quote).join(' or ')}, and is now text` };
}

function typeOfChoices(choices: readonly JsonNode[]): ExtractedType {
  return choices.every(({ kind }) => kind === 'string')
    ? { type: 'enum' }
    : { type: 'enum', change: 'had choices that were not text, and now they are' };
}

/** A constant is a choice of one, unless it holds a variable: those are not filled in choices. */
function choicesOf(schema: JsonNode | undefined): { key: string; items: JsonNode[] } | undefined {
  const constant = valueAt(schema, 'const');
  const isFilled = constant?.kind === 'string' && constant.value.includes('{{');
  if (constant && !isAbsentOrNull(constant) && !isFilled) {
    return { key: 'const', items: [constant] };
  }
  const items = itemsAt(schema, 'enum').filter((item) => !isAbsentOrNull(item));
  return items.length > 0 ? { key: 'enum', items } : undefined;
}

function textOf(choice: JsonNode, carrier: Carrier): string {
  return choice.kind === 'string' ? choice.value : writeJson(carrier.value(choice));
}
