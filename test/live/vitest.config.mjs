import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.mjs';

// A model on a busy CPU may write less than a token a second.
const TIMEOUT = 20 * 60_000;

export default defineConfig({
  plugins: base.plugins,
  test: { include: ['test/live/*.test.ts'], testTimeout: TIMEOUT, hookTimeout: TIMEOUT },
});
