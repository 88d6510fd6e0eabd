import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { globSync } from 'tinyglobby';
import { folderWith } from '../support/cli';

const FIXTURES = join(import.meta.dirname, 'fixtures');

export const fixtureText = (name) => readFileSync(join(FIXTURES, name), 'utf8');
export const fixture = (name) => JSON.parse(fixtureText(name));
export const fixturesIn = (folder) => readdirSync(join(FIXTURES, folder));

/** A copy of the user's files, so that no command can write to a fixture. */
export function releasedFiles() {
  const cwd = join(FIXTURES, 'files');
  const names = globSync('**', { cwd });
  return folderWith(Object.fromEntries(names.map((name) => [name, readFileSync(join(cwd, name))])));
}

/** Matches a value that has all that the released one had. Keys may be added at any depth. */
export function keeping(released) {
  if (Array.isArray(released)) {
    return released.map(keeping);
  }
  if (typeof released !== 'object' || released === null) {
    return released;
  }
  const entries = Object.entries(released).map(([key, value]) => [
    key,
    key === 'message' && value !== '' ? expect.stringMatching(/\S/) : keeping(value),
  ]);
  return expect.objectContaining(Object.fromEntries(entries));
}

/** For findings and changes, of which there may be more. An empty list is a verdict, and stays. */
export function keepingEach(released) {
  return released.length === 0 ? [] : expect.arrayContaining(keeping(released));
}
