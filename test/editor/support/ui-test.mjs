import { basename } from 'node:path';
import { test as base } from 'vitest';
import { startEditor } from './editor.mjs';

/**
 * Vitest's `test` with two fixtures. `editor` is shared by all tests and is reset before each.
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
  editor: async ({ sharedEditor, task }, use) => {
    await sharedEditor.reset();
    await use(sharedEditor);
    if (hasFailed(task)) {
      await saveScreenshot(sharedEditor, task);
      // A dialog or a command that still runs would fail the next test too.
      await sharedEditor.openFolder();
    }
  },
  restrictedEditor: async ({ task }, use) => {
    const editor = await startEditor({ restricted: true });
    await use(editor);
    try {
      if (hasFailed(task)) {
        await saveScreenshot(editor, task);
      }
    } finally {
      await editor.stop();
    }
  },
});

function hasFailed(task) {
  return task.result?.state === 'fail';
}

function saveScreenshot(editor, task) {
  const name = `${basename(task.file.name, '.test.ts')} ${task.name}`;
  return editor.screenshot(`${name.replace(/\W+/g, '-').slice(0, 150)}.png`);
}
