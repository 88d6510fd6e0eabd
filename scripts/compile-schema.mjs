import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

export const VALIDATOR_SUFFIX = '?validator';

/** A module that validates against the schema. Compiling at start-up would cost most of a second. */
export function compileSchema(path) {
  const ajv = new Ajv({
    allErrors: true,
    // We word every message ourselves.
    messages: false,
    inlineRefs: false,
    strict: false,
    code: { source: true, esm: true },
  });
  const schema = JSON.parse(readFileSync(path, 'utf8'), withoutAnnotations);
  return appendErrorsInPlace(standaloneCode(ajv, ajv.compile(schema)));
}

/** ajv embeds the schema in its code. A property that is named "description" is an object, and stays. */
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
