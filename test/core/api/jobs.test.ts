import { describe, expect, test } from 'vitest';
import { checkPaths } from '../../../core/api/check/check-paths';
import { checkJson } from '../../../core/api/check/json';
import { compareFiles, compareRevisions } from '../../../core/api/compare/compare';
import { comparisonJson } from '../../../core/api/compare/reports';
import { CONFIG_FILE_NAME } from '../../../core/config/config';
import { memoryFiles } from './memory-files';

const agent = (fields: object = {}): string =>
  JSON.stringify({
    general_prompt: 'Help the caller.',
    general_tools: [{ type: 'end_call', name: 'end_call', description: 'Hang up when done.' }],
    starting_state: 'greeting',
    states: [{ name: 'greeting', state_prompt: 'Say hello.' }],
    ...fields,
  });
const MISTYPED = agent({ starting_state: 'Greeting' });

describe('checkPaths', () => {
  test('finds agents and tests in a folder, each under its nearest config', async () => {
    const files = memoryFiles({
      [CONFIG_FILE_NAME]: '{"ignore": ["old/**"]}',
      'export.json': MISTYPED,
      'export.agent.test.json': '{"agent": "gone.json", "scenarios": []}',
      'old/a.agent.json': MISTYPED,
      'package.json': '{"name": "unrelated"}',
    });
    const outcome = await checkPaths(files, ['.', 'old']);
    expect(outcome.files.map(({ path }) => path).sort()).toEqual(
      ['export.agent.test.json', 'export.json'].sort(),
    );
    expect(checkJson(outcome).find(({ file }) => file === 'export.json')?.rule).toBe(
      'unknown-starting-state',
    );
    expect(outcome.notes).toEqual([
      {
        path: 'old',
        reason: `No agent files were found in this folder, outside what ${CONFIG_FILE_NAME} ignores.`,
      },
    ]);
  });

  test('writes fixes only when asked, and goes on past a missing file', async () => {
    const fixable = agent().replace('{', '{"general_prompt":"Old.",');
    const texts = { 'a.agent.json': fixable };
    await checkPaths(memoryFiles(texts), ['a.agent.json']);
    expect(texts['a.agent.json']).toBe(fixable);

    const outcome = await checkPaths(memoryFiles(texts), ['b.json', 'a.agent.json'], { fix: true });
    expect(texts['a.agent.json']).toBe(agent());
    expect(outcome.failures).toEqual([{ path: 'b.json', reason: 'There is no such file.' }]);
  });
});

describe('comparing', () => {
  const changed = agent({ general_prompt: 'Help the guest.' });

  test('refuses a named file that holds no agent', async () => {
    const files = memoryFiles({ 'a.json': agent(), 'b.json': '{}' });
    await expect(compareFiles(files, 'a.json', 'b.json')).rejects.toThrow(/^b\.json: /);
  });

  test('skips unrelated files of a revision, and names one that it cannot read', async () => {
    const old = memoryFiles({ 'a.json': agent(), 'b.json': '{}' });
    const files = memoryFiles({ 'a.json': changed, 'b.json': '[]', 'c.agent.json': changed });
    const comparison = await compareRevisions(files, {
      old: { name: 'main', read: old.read },
      changed: ['a.json', 'b.json', 'c.agent.json'].map((path) => ({
        path,
        oldPath: path,
        isDeleted: false,
      })),
    });
    expect(comparisonJson(comparison).changes).toMatchObject([
      { file: 'a.json', kind: 'prompt-changed' },
    ]);
    expect(comparison.failures).toEqual([
      { title: 'c.agent.json', message: 'c.agent.json at main: There is no such file.' },
    ]);
  });
});
