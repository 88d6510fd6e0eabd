import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import MarkdownIt from 'markdown-it';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

const PAGES = globSync(['*.md', '{docs,examples,media}/**/*.md']).sort();
const HAS_SCHEME = /^[a-z]+:/;

function tokensOf(page: string) {
  return new MarkdownIt().parse(readFileSync(page, 'utf8'), {});
}

/** The links and pictures of a page that lead into the repository, as paths from its root. */
function linksIn(page: string): string[] {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .map(String)
    .filter((link) => !HAS_SCHEME.test(link))
    .map((link) => (link.startsWith('#') ? page + link : posix.join(page, '..', link)));
}

/** The anchors that GitHub and VS Code make of a page's headings. */
function anchorsIn(page: string): string[] {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) => content.toLowerCase().replace(/[^\w -]/g, ''))
    .map((words) => words.replaceAll(' ', '-'));
}

test('every link in the manual leads to a file or a heading', () => {
  const headings = new Set(PAGES.flatMap((page) => anchorsIn(page).map((id) => `${page}#${id}`)));
  const resolves = (link: string) => (link.includes('#') ? headings.has(link) : existsSync(link));

  const broken = PAGES.flatMap((page) =>
    linksIn(page)
      .filter((link) => !resolves(link))
      .map((link) => `${page} → ${link}`),
  );
  expect(broken).toEqual([]);
});
