import { maskSecrets } from '../../dialects/secrets';
import { inlineCode } from '../../syntax/markdown-code';
import { escapeMarkdown, formatCount, shorten } from '../../syntax/wording';

/** How to write for a client. Whatever goes through it shows as itself, on one line. */
export interface Markup {
  readonly text: (text: string) => string;
  readonly strong: (text: string) => string;
  readonly code: (text: string) => string;
  readonly lineBreak: string;
}

export const MARKDOWN: Markup = {
  text: escapeMarkdown,
  strong: (text) => `**${escapeMarkdown(text)}**`,
  code: (text) => inlineCode(PLAIN_TEXT.code(text)),
  lineBreak: '  \n',
};

export const PLAIN_TEXT: Markup = {
  text: onOneLine,
  strong: onOneLine,
  code: (text) => onOneLine(shorten(text, MAX_LINE_LENGTH)),
  lineBreak: '\n',
};

const MAX_LINE_LENGTH = 160;
const MAX_ITEMS = 8;

// A hover in VS Code scrolls after about a dozen lines.
const MAX_EXCERPT_LINES = 3;
const MAX_EXCERPT_LENGTH = 240;
const MAX_DESCRIPTION_LENGTH = 100;

/** A secret that starts within what is shown ends within this. */
const MASKED_LENGTH = 8192;

/** Leaves out the empty ones. */
export function paragraphs(...blocks: readonly (string | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

/** A list under a title, or nothing for no items. Only the items that are shown are written. */
export function section<Item>(
  title: string,
  items: readonly Item[],
  write: (item: Item) => string,
  markup: Markup,
): string | undefined {
  const lines = firstFew(items, write).map((line) => `- ${line}`);
  return items.length > 0 ? [markup.strong(title), ...lines].join('\n') : undefined;
}

export function nameList(names: readonly string[], markup: Markup): string {
  return firstFew(names, markup.code).join(', ');
}

/** A lead, followed by the start of the author's description if there is one. */
export function described(lead: string, description: string | undefined, markup: Markup): string {
  const text = markup.text(safeStart(description ?? '', MAX_DESCRIPTION_LENGTH));
  return text ? `${lead}: ${text}` : lead;
}

/** The first lines of a text from the file, as a quotation. */
export function excerpt(text: string | undefined, markup: Markup): string {
  const lines = safeStart(text ?? '', MAX_EXCERPT_LENGTH)
    .split(/[\r\n]/)
    .map(markup.text)
    .filter(Boolean);
  const shown = lines.slice(0, MAX_EXCERPT_LINES).map((line) => `> ${line}`);
  return shown.join(markup.lineBreak) + (lines.length > shown.length ? ' …' : '');
}

/** Masks before it cuts, since half a secret is no longer recognized. */
export function safeStart(text: string, maxLength = MAX_LINE_LENGTH): string {
  return shorten(maskSecrets(text.slice(0, MASKED_LENGTH)), maxLength);
}

function firstFew<Item>(items: readonly Item[], write: (item: Item) => string): string[] {
  const shown = items.slice(0, items.length > MAX_ITEMS ? MAX_ITEMS - 1 : MAX_ITEMS).map(write);
  const rest = items.length - shown.length;
  return rest > 0 ? [...shown, `and ${formatCount(rest)} more`] : shown;
}

function onOneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
