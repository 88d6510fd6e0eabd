// Usage: node test/editor/run.mjs [host | ui | neovim | ui/chat | ...] [-t PATTERN]
// Tests the .vsix and the command line that `npm run package` last made.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { globSync } from 'tinyglobby';
import { ROOT, VSIX } from '../../scripts/tools.mjs';

const { positionals: filters, values } = parseArgs({
  allowPositionals: true,
  options: { testNamePattern: { type: 'string', short: 't' } },
});
const pattern = values.testNamePattern;

process.chdir(ROOT);
const hostFiles = testFiles('host');
const vitestFiles = [...testFiles('neovim'), ...testFiles('ui')];

const unmatched = filters.find((filter) =>
  [...hostFiles, ...vitestFiles].every((file) => !file.includes(filter)),
);
if (unmatched) {
  fail(`No test file in test/editor matches "${unmatched}".`);
}
if (!existsSync(VSIX)) {
  fail('There is no .vsix to test. Run: npm run package');
}

const hostPassed = hostFiles.length === 0 || (await runHost());
const vitestPassed = vitestFiles.length === 0 || runVitest();
process.exitCode = hostPassed && vitestPassed ? 0 : 1;

function testFiles(kind) {
  return globSync(`test/editor/${kind}/*.test.ts`)
    .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
    .sort();
}

async function runHost() {
  const { runHostTests } = await import('./support/run-host-tests.mjs');
  return runHostTests(hostFiles, pattern);
}

function runVitest() {
  const vitest = join('node_modules', 'vitest', 'vitest.mjs');
  const options = [
    '--config',
    'test/editor/vitest.config.mjs',
    ...(pattern ? ['-t', pattern] : []),
  ];
  const args = [vitest, 'run', ...options, ...vitestFiles];
  return spawnSync(process.execPath, args, { stdio: 'inherit' }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(2);
}
