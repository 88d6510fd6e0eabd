import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

export const VALIDATOR_SUFFIX = '?validator';

const REFERENCE = /"\$ref": "([\w-]+\.schema\.json)?(?:#([^"]*))?"/g;

/** A module that validates against the schema. Compiling at start-up would cost most of a second. */
export function compileSchema(path) {
  const ajv = new Ajv({
    allErrors: true,
    // We word every message ourselves.
    messages: false,
    inlineRefs: 2,
    strict: false,
    code: { source: true, esm: true },
  });
  const code = standaloneCode(ajv, ajv.compile(withReferencedFiles(path)));
  return appendErrorsInPlace(shortened(withoutSchemas(code)));
}

/** ajv embeds each schema only to read a `type` or an `enum` from it. Unread, the bundler drops it. */
function withoutSchemas(code) {
  const embedded = [...code.matchAll(/const (schema\d+) = (\{.*?\});/g)];
  const schemas = Object.fromEntries(embedded.map(([, name, json]) => [name, JSON.parse(json)]));
  return code.replaceAll(/schema\d+(?:\.[\w$]+|\[\d+\])*\.(?:type|enum)(?=\})/g, (path) => {
    const value = path.match(/[\w$]+/g).reduce((outer, step) => outer[step], schemas);
    return JSON.stringify(value);
  });
}

/** The server parses all of this at each start. No message needs the place in the schema, or a value's parent. */
function shortened(code) {
  return code
    .replaceAll(/schemaPath:"[^"]*",/g, '')
    .replaceAll(/, ?parentData(:\w+)?, ?parentDataProperty(:[^,]+)?, ?rootData(=data)?\}/g, '}')
    .replaceAll(
      /const (err\d+) = (\{.*?\});if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g,
      '(vErrors ??= []).push($2);',
    );
}

/** As one schema, since ajv compiles a definition again for each file that refers to it. */
function withReferencedFiles(path) {
  const files = {};
  const names = new Set([basename(path)]);
  // The loop also reaches the files that it adds.
  for (const name of names) {
    const text = readFileSync(join(dirname(path), name), 'utf8');
    const rooted = text.replaceAll(REFERENCE, (_, file = name, pointer = '') => {
      names.add(file);
      return `"$ref": "#/definitions/${file}${pointer}"`;
    });
    files[name] = JSON.parse(rooted, withoutAnnotations);
  }
  return { definitions: files, $ref: `#/definitions/${basename(path)}` };
}

/** ajv may embed the schema in its code. A property that is named "description" is an object, and stays. */
function withoutAnnotations(key, value) {
  const isProse = ['description', '$comment'].includes(key) && typeof value === 'string';
  const isSuggestion = ['examples', 'defaultSnippets'].includes(key) && Array.isArray(value);
  return isProse || isSuggestion ? undefined : value;
}

/** ajv copies all the errors so far after each `$ref` that fails, which takes quadratic time. */
function appendErrorsInPlace(code) {
  return `${code.replaceAll('vErrors.concat(', 'appendErrors(vErrors, ')}
function appendErrors(errors, more) {
  for (const error of more) errors.push(error);
  return errors;
}`;
}
