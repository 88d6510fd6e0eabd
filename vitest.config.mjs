import { defineConfig } from 'vitest/config';
import { compileSchema, VALIDATOR_SUFFIX } from './scripts/compile-schema.mjs';

const compiledSchemas = {
  name: 'compiled-schemas',
  enforce: 'pre',
  load(id) {
    if (id.endsWith(VALIDATOR_SUFFIX)) {
      return { code: compileSchema(id.slice(0, -VALIDATOR_SUFFIX.length)), moduleType: 'js' };
    }
  },
};

export default defineConfig({
  plugins: [compiledSchemas],
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/live/**'],
    setupFiles: ['test/support/seed.ts'],
    // No test changes a module's state, so files can share what they have loaded.
    isolate: false,
    // A guard against hangs on a slow machine. Speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
