const MAX_QUOTED_LENGTH = 80;

// Only what could take effect is escaped, so that the source stays readable too.
const MARKDOWN_SYNTAX = new RegExp(
  [
    /[\\`*[\]<>#|~&$@]/,
    // An underscore inside a word is plain.
    /(?<![a-z\d])_|_(?![a-z\d])/,
    // What would make a link or an emoji.
    /:(?=[\w/])|(?<=www)\./,
    // What would start a list or a heading's underline.
    /^[+=-]|(?<=^\d{1,9})[.)]/,
  ]
    .map((part) => part.source)
    .join('|'),
  'gi',
);

/** A name from the file, fit to stand in a message. */
export function quote(name: string): string {
  return JSON.stringify(shorten(name, MAX_QUOTED_LENGTH));
}

export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) {
    return text;
  }
  return `${text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** With thousands separators. `toLocaleString` would load locale data at start-up. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 state`, `2 states`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** `"a", "b" and "c"`, ending in `and 3 more` past `most`. */
export function quoteList(names: readonly string[], most = 6): string {
  const items = names.slice(0, most).map(quote);
  return listed(
    names.length > most ? [...items, `${formatCount(names.length - most)} more`] : items,
  );
}

/** `a, b and c`. */
export function listed(items: readonly string[]): string {
  return [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and ');
}

/** Text from a file or a model, made to show as itself inside one line of Markdown. */
export function escapeMarkdown(text: string): string {
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  return lines.filter(Boolean).join(' ').replace(MARKDOWN_SYNTAX, '\\$&');
}
