import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

export const VALIDATOR_SUFFIX = '?validator';

/** A module that validates against the schema. Compiling at start-up would cost most of a second. */
export function compileSchema(path) {
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    code: { source: true, esm: true },
  });
  return standaloneCode(ajv, ajv.compile(JSON.parse(readFileSync(path, 'utf8'))));
}
