import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import dialgem from '../../schemas/dialgem.schema.json';
import retell from '../../schemas/retell.schema.json';

/** A snippet's body once each tab stop has its default. A leading `^` marks raw JSON. */
function accepted(body) {
  const text = JSON.stringify(body)
    .replace(/\$\{\d+:([^}]*)\}/g, '$1')
    .replace(/\$\{\d+\|([^,|]*)[^}]*\}/g, '$1')
    .replace(/\$\d+/g, '')
    .replace(/"\^([^"]*)"/g, '$1');
  return JSON.parse(text);
}

describe.each([
  { schema: retell, typeKey: 'type' },
  { schema: dialgem, typeKey: 'kind' },
])('$schema.title', ({ schema, typeKey }) => {
  const ajv = new Ajv({ strict: false }).addSchema(schema, 'agent');
  const definitions = Object.entries(schema.definitions);
  const objects = [['agent', schema], ...definitions];

  test('describes every key', () => {
    const undescribed = objects.flatMap(([name, { properties = {} }]) =>
      Object.keys(properties)
        .filter((key) => !properties[key].description)
        .map((key) => `${name}.${key}`),
    );
    expect(undescribed).toEqual([]);
  });

  test('allows null for every optional key', () => {
    const refused = objects.flatMap(([name, { properties = {}, required = [] }]) => {
      const path = name === 'agent' ? 'agent#' : `agent#/definitions/${name}`;
      return Object.keys(properties)
        .filter((key) => !required.includes(key) && !(name === 'parameters' && key === 'type'))
        .filter((key) => !ajv.validate(`${path}/properties/${key}`, null));
    });
    expect(refused).toEqual([]);
  });

  test.each(
    definitions.flatMap(([name, { defaultSnippets = [] }]) =>
      defaultSnippets.map((snippet) => ({ name, ...snippet })),
    ),
  )('accepts its snippet $label', ({ name, body }) => {
    ajv.validate(`agent#/definitions/${name}`, accepted(body));
    expect(ajv.errors).toBeNull();
  });

  test('has a snippet for each type of tool', () => {
    const { defaultSnippets, properties } = schema.definitions.tool;
    expect(defaultSnippets.map(({ body }) => body[typeKey])).toEqual(properties[typeKey].examples);
  });
});

// Each file stands alone, so that any editor or validator can use it without resolving another.
test.each(['schema', 'schemaKeywords', 'typeName'])('both schemas agree on %s', (name) => {
  expect(dialgem.definitions[name]).toBeDefined();
  expect(dialgem.definitions[name]).toEqual(retell.definitions[name]);
});
