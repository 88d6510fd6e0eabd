import { defineConfig } from 'vitest/config';
import editorTests from '../editor/vitest.config.mjs';

export default defineConfig({
  test: { ...editorTests.test, include: ['test/screenshots/readme.ts'] },
});
