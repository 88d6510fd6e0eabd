import type { Exit } from '../model/agent';
import type { Parameters } from '../model/parameters';
import type { ExtractedVariable, Tool } from '../model/tool';
import { toExactRecord } from '../syntax/exact-json';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';
import type { Fill } from './fill';

/** The argument in which the model words what the agent says while a tool runs. */
export const WAITING_LINE_ARGUMENT = 'execution_message';

const DEFAULT_WAITING_INSTRUCTION = 'A short sentence to say to the caller while this runs.';

interface ObjectSchema extends JsonRecord {
  readonly properties: JsonRecord;
}

export function exitArguments(exit: Exit | undefined, fill: Fill): JsonRecord {
  return declaredArguments(exit?.parameters, fill);
}

export function toolArguments(tool: Tool, fill: Fill): JsonRecord {
  const schema =
    tool.effect.kind === 'extract'
      ? extractionArguments(tool.effect.variables, fill)
      : declaredArguments(tool.parameters, fill);
  if (tool.waitingLine?.kind !== 'worded') {
    return schema;
  }
  const description = fill(tool.waitingLine.instruction ?? DEFAULT_WAITING_INSTRUCTION);
  return {
    ...schema,
    properties: { ...schema.properties, [WAITING_LINE_ARGUMENT]: { type: 'string', description } },
    required: [...(isList(schema.required) ? schema.required : []), WAITING_LINE_ARGUMENT],
  };
}

function declaredArguments(parameters: Parameters | undefined, fill: Fill): ObjectSchema {
  const schema = parameters ? forModel(toExactRecord(parameters.node), fill) : {};
  return {
    type: 'object',
    ...schema,
    properties: isRecord(schema.properties) ? schema.properties : {},
  };
}

/** The schema with its descriptions filled, and without the constants, which the platform fills. */
function forModel(schema: JsonRecord, fill: Fill): JsonRecord {
  const properties = isRecord(schema.properties) ? Object.entries(schema.properties) : [];
  const constants = new Set<JsonValue>(
    properties.filter(([, each]) => isRecord(each) && 'const' in each).map(([name]) => name),
  );
  const convert = (value: JsonValue): JsonValue => {
    if (isList(value)) {
      return value.map(convert);
    }
    return isRecord(value) ? forModel(value, fill) : value;
  };
  const convertKeyword = (keyword: string, value: JsonValue): JsonValue => {
    if (keyword === 'description' && typeof value === 'string') {
      return fill(value);
    }
    if (keyword === 'required' && isList(value)) {
      return value.filter((name) => !constants.has(name));
    }
    if (keyword === 'properties' && isRecord(value)) {
      const asked = properties.filter(([name]) => !constants.has(name));
      return Object.fromEntries(asked.map(([name, each]) => [name, convert(each)]));
    }
    return convert(value);
  };
  return Object.fromEntries(
    Object.entries(schema).map(([keyword, value]) => [keyword, convertKeyword(keyword, value)]),
  );
}

// The platform does not publish the schema that it builds. This is the plain reading of the fields.
function extractionArguments(variables: readonly ExtractedVariable[], fill: Fill): ObjectSchema {
  const properties = variables.map(({ name, type, description, choices }): [string, JsonRecord] => [
    name.value,
    {
      type: type === 'boolean' || type === 'number' ? type : 'string',
      description: fill(description?.value ?? ''),
      ...(type === 'enum' && { enum: choices }),
    },
  ]);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: variables.filter((each) => each.isRequired).map((each) => each.name.value),
  };
}
