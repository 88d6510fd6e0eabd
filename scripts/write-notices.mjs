import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|notice)/i;

/** Writes the licence of every package that has code or data in the bundles. */
export function writeNotices(metafiles, path) {
  const inputs = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([input]) => input);
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
  // ajv writes the validators at build time, so its code is there without being an input.
  const notices = new Set([...folders, 'node_modules/ajv'].map(noticeOf).sort());
  const heading = 'Agent JSON bundles the following packages, under their own licences.';
  writeFileSync(path, `${[heading, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map(read);
  if (texts.length === 0 && !license) {
    throw new Error(`${name} is bundled but states no licence.`);
  }
  const holder = author?.name ?? author ?? `the authors of ${name}`;
  const fallback = `Copyright ${holder}. The package has no licence file. Its terms: https://spdx.org/licenses/${license}.html`;
  return [`${name} ${version} (${license})`, ...(texts.length > 0 ? texts : [fallback])].join(
    '\n\n',
  );
}
