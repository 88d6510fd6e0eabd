import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { detailsPage } from '../../scripts/details-page.mjs';

const README = readFileSync('README.md', 'utf8');

test.for([
  ['LF', README],
  ['CRLF', README.replace(/\r?\n/g, '\r\n')],
])('the details page points at nothing outside the package, with %s', ([, readme]) => {
  const page = detailsPage(readme);

  expect(page).not.toMatch(/!\[|\]\((?!https:)|<img/);
  expect(page).toContain('## Manual\n\nThe manual is in the `docs` folder');
});

test('a link keeps its words, and one to the web stays a link', () => {
  const readme = 'See [the\nrules](docs/rules.md#a) and [Node](https://nodejs.org).\n';

  expect(detailsPage(readme)).toBe('See the\nrules and [Node](https://nodejs.org).\n');
});
