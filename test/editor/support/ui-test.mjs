import { basename } from 'node:path';
import { test as base } from 'vitest';
import { startEditor } from './editor.mjs';

/**
 * Vitest's `test` with two fixtures. `editor` is shared by all files and is reset before each file.
 * `restrictedEditor` is a second editor, for one test, whose workspace is not trusted.
 */
export const test = base.extend({
  sharedEditor: [
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from the pattern.
    async ({}, use) => {
      const editor = await startEditor();
      await use(editor);
      await editor.stop();
    },
    { scope: 'worker' },
  ],
  cleanEditor: [
    async ({ sharedEditor }, use) => {
      await sharedEditor.reset();
      await use(sharedEditor);
    },
    { scope: 'file' },
  ],
  editor: async ({ cleanEditor, task }, use) => {
    await use(cleanEditor);
    await screenshotFailure(cleanEditor, task);
  },
  restrictedEditor: async ({ task }, use) => {
    const editor = await startEditor({ restricted: true });
    await use(editor);
    await screenshotFailure(editor, task).finally(editor.stop);
  },
});

async function screenshotFailure(editor, task) {
  if (task.result?.state === 'fail') {
    const name = `${basename(task.file.name, '.test.ts')} ${task.name}`;
    await editor.screenshot(`${name.replace(/\W+/g, '-').slice(0, 150)}.png`);
  }
}
