// Usage: node scripts/install-tools.mjs [code-server] [nvim] [llama.cpp]
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath, toolFolder, TOOLS } from './tools.mjs';

const names = process.argv.length > 2 ? process.argv.slice(2) : ['code-server', 'nvim'];

const unknown = names.find((name) => !Object.hasOwn(TOOLS, name));
if (unknown) {
  fail(`There is no tool "${unknown}". Choose from: ${Object.keys(TOOLS).join(', ')}.`);
}
const installer = ['micromamba', 'mamba', 'conda'].map(findOnPath).find(Boolean);
if (!installer) {
  fail('The tools come from conda-forge. Install micromamba, mamba or conda, then try again.');
}

for (const name of names) {
  const folder = toolFolder(name);
  const verb = existsSync(join(folder, 'conda-meta')) ? 'install' : 'create';
  console.log(`Installing ${name} in ${folder}`);
  execFileSync(
    installer,
    [
      verb,
      '--yes',
      '--quiet',
      '-p',
      folder,
      '--override-channels',
      '-c',
      'conda-forge',
      TOOLS[name],
    ],
    { stdio: 'inherit' },
  );
}

function fail(message) {
  console.error(message);
  process.exit(2);
}
