import type { Parameters } from '../../model/parameters';
import { toExactRecord } from '../../syntax/exact-json';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { fillPlaceholders, type VariableLookup } from '../../syntax/placeholders';

/** The arguments with each `const` of the schema, at any depth, in place of the model's value. */
export function withConstants(
  args: JsonRecord,
  parameters: Parameters | undefined,
  lookup: VariableLookup,
): JsonRecord {
  const fill = (value: JsonValue): JsonValue => {
    if (typeof value === 'string') {
      return fillPlaceholders(value, lookup);
    }
    if (isRecord(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, fill(each)]));
    }
    return isList(value) ? value.map(fill) : value;
  };

  const complete = (value: JsonValue | undefined, schema?: JsonValue): JsonValue | undefined => {
    if (!isRecord(schema)) {
      return value;
    }
    if (schema.const !== undefined) {
      return fill(schema.const);
    }
    if (isList(value)) {
      return value.map((item) => complete(item, schema.items) ?? item);
    }
    if (!isRecord(schema.properties) || (value !== undefined && !isRecord(value))) {
      return value;
    }
    const members = new Map(Object.entries(value ?? {}));
    for (const [name, property] of Object.entries(schema.properties)) {
      const member = complete(members.get(name), property);
      if (member !== undefined) {
        members.set(name, member);
      }
    }
    return members.size > 0 ? Object.fromEntries(members) : value;
  };

  const completed = complete(args, parameters && toExactRecord(parameters.node));
  return isRecord(completed) ? completed : args;
}
