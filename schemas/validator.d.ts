/** `x.schema.json?validator` is that schema, compiled at build time by scripts/compile-schema.mjs. */
declare module '*.schema.json?validator' {
  import type { ValidateFunction } from 'ajv';

  const validate: ValidateFunction;
  export default validate;
}
