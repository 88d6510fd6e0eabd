import { defineConfig } from 'vitest/config';
import unitTests from '../../vitest.config.mjs';
import { STEP_TIMEOUT } from './support/session.mjs';

export default defineConfig({
  plugins: unitTests.plugins,
  test: {
    include: ['test/editor/{neovim,ui}/*.test.ts'],
    reporters: ['verbose'],
    // All files run in one worker, which owns the editor.
    isolate: false,
    maxWorkers: 1,
    testTimeout: 5 * STEP_TIMEOUT,
    hookTimeout: 5 * STEP_TIMEOUT,
    teardownTimeout: STEP_TIMEOUT,
    expect: { poll: { timeout: STEP_TIMEOUT, interval: 100 } },
  },
});
