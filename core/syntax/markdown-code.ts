/** Text as a fenced block of Markdown. The fence is longer than any that the text holds. */
export function codeBlock(language: string, text: string): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Text as code within one line of Markdown. */
export function inlineCode(text: string): string {
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  const line = lines.filter(Boolean).join(' ') || ' ';
  const ticks = '`'.repeat(longestBacktickRun(line) + 1);
  const padding = ticks.length > 1 ? ' ' : '';
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
