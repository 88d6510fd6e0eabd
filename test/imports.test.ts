import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { expect, test } from 'vitest';

type Imports = ReadonlyMap<string, readonly string[]>;

const ENDINGS = ['.ts', '.tsx', '/index.ts'];

function sourceImports(): Imports {
  const files = new Set(globSync('{core,disk,server,client,cli,mcp}/**/*.{ts,tsx}').sort());
  const importsOf = (file: string): string[] =>
    ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .flatMap(({ fileName }) => ENDINGS.map((end) => posix.join(file, '..', fileName) + end))
      .filter((imported) => files.has(imported));
  return new Map([...files].map((file) => [file, importsOf(file)]));
}

/** One circle for each import that leads back to a file on the way there. */
function circlesIn(imports: Imports): string[] {
  const circles = new Set<string>();
  const done = new Set<string>();
  const visit = (file: string, way: readonly string[]): void => {
    if (way.includes(file)) {
      circles.add([...way.slice(way.indexOf(file)), file].join(' → '));
    } else if (!done.has(file)) {
      imports.get(file)?.forEach((next) => visit(next, [...way, file]));
      done.add(file);
    }
  };
  [...imports.keys()].forEach((file) => visit(file, []));
  return [...circles];
}

test('a circle is found, and a shared import is none', () => {
  const imports = { a: ['b', 'c'], b: ['c'], c: ['d'], d: ['b'] };
  expect(circlesIn(new Map(Object.entries(imports)))).toEqual(['b → c → d → b']);
});

test('no source file imports itself by way of others, even for types', () => {
  const imports = sourceImports();
  expect(imports.get('cli/main.ts')).toContain('cli/commands/check.ts');
  expect(circlesIn(imports)).toEqual([]);
});
