import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { SCHEMA_FILES } from '../../core/dialects/schemas';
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

// Each of the two stands alone, so that any editor or validator can use it without resolving another.
test.each(['schema', 'schemaKeywords', 'typeName'])('both schemas agree on %s', (name) => {
  expect(dialgem.definitions[name]).toBeDefined();
  expect(dialgem.definitions[name]).toEqual(retell.definitions[name]);
});

describe.each(Object.keys(SCHEMA_FILES).filter((name) => name.startsWith('flow')))('%s', (file) => {
  const ajv = new Ajv({ strict: false, schemas: SCHEMA_FILES });

  /** Each part of a schema that has snippets, with the pointer to it. */
  const partsWithSnippets = (schema, pointer) => [
    ...(schema.defaultSnippets ?? []).map((snippet) => ({ pointer, ...snippet })),
    ...Object.entries(schema).flatMap(([key, inner]) =>
      inner && typeof inner === 'object' ? partsWithSnippets(inner, `${pointer}/${key}`) : [],
    ),
  ];

  test.each(partsWithSnippets(SCHEMA_FILES[file], `${file}#`))(
    'accepts its snippet $label',
    ({ pointer, body }) => {
      ajv.validate(pointer, accepted(body));
      expect(ajv.errors).toBeNull();
    },
  );
});
