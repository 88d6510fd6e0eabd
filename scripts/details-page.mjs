import { readFileSync, writeFileSync } from 'node:fs';

const PICTURE = /^!\[.*\]\(.*\)\n+/gm;
const RELATIVE_LINK = /\[([^\]]+)\]\((?!https:)[^)]+\)/g;
const MANUAL_TABLE = /(?<=^## Manual\n\n)(\|.*\n)+/m;

/** Writes the page that the editor shows about the extension. */
export function writeDetailsPage(readme, path) {
  writeFileSync(path, detailsPage(readFileSync(readme, 'utf8')));
}

/** That page loads nothing from the package, so the README's pictures and links would be broken. */
export function detailsPage(readme) {
  return readme
    .replaceAll('\r\n', '\n')
    .replace(PICTURE, '')
    .replace(MANUAL_TABLE, 'The manual is in the `docs` folder of the repository.\n')
    .replace(RELATIVE_LINK, '$1');
}
