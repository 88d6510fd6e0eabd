import { defineConfig } from 'vitest/config';

// A model on a busy CPU may write a token or two a second.
const TIMEOUT = 10 * 60_000;

export default defineConfig({
  test: { include: ['test/live/*.test.ts'], testTimeout: TIMEOUT, hookTimeout: TIMEOUT },
});
