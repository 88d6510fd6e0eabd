const WAITING =
  /\b(?:(?:one|a) (?:moment|second|sec|minute)|hold on|hang on|please hold|bear with)\b/i;
const LOOKING =
  /\b(?:let me|let['’]s|i['’]ll|i will|i['’]m|i am)(?: \w+){0,2} (?:check|look|see|find|pull|search|verify)/i;

/** Whether the words end by asking the caller to wait, in English. A question hands the turn over. */
export function asksToWait(text: string): boolean {
  const last =
    text
      .trim()
      .split(/(?<=[.!?])\s+/)
      .at(-1) ?? '';
  return !last.endsWith('?') && (WAITING.test(last) || LOOKING.test(last));
}
