const LONGEST_QUOTE = 64;

/** The author's text as it would stand in the file, on one line and cut to a readable length. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** "a", "a or b", "a, b or c". */
export function listWords(words: readonly string[], conjunction: 'and' | 'or'): string {
  const leading = words.slice(0, -1).join(', ');
  return [leading, words.at(-1)].filter(Boolean).join(` ${conjunction} `);
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
