import type { Parameters } from '../model/parameters';
import {
  childrenOf,
  objectAt,
  propertiesOf,
  stringAt,
  stringsAt,
  valueAt,
  type JsonNode,
  type JsonObject,
} from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { KEYS } from './keys';

const TEMPLATE_KEYWORDS = ['description', 'const'];

/** The parameters of a tool or an edge. People write `{}` for none. */
export function readParameters(owner: JsonObject): Parameters | undefined {
  const node = objectAt(owner, KEYS.parameters);
  if (!node || node.properties.length === 0) {
    return undefined;
  }
  const required = stringsAt(node, 'required');
  const requiredNames = new Set(required.map((name) => name.value));
  const properties = propertiesOf(valueAt(node, 'properties')).map(({ key, value }) => ({
    name: key,
    schema: value,
    type: stringAt(value, 'type')?.value,
    description: stringAt(value, 'description'),
    isRequired: requiredNames.has(key.value),
  }));
  return { node, properties, required, templates: schemaTemplates(node) };
}

/** The descriptions and constants of a JSON Schema, at any depth. */
export function schemaTemplates(
  schema: JsonNode | undefined,
  found: JsonString[] = [],
): JsonString[] {
  if (schema?.kind !== 'object' && schema?.kind !== 'array') {
    return found;
  }
  for (const key of TEMPLATE_KEYWORDS) {
    const string = stringAt(schema, key);
    if (string) {
      found.push(string);
    }
  }
  for (const child of childrenOf(schema)) {
    schemaTemplates(child, found);
  }
  return found;
}
