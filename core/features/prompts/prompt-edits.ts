import { addPrompt } from '../../edits/prompts';
import { toEdits } from '../../edits/to-edits';
import { escapeContent, spanOfPart, type JsonString } from '../../syntax/json-string';
import type { Refusal } from '../../syntax/refusal';
import type { TextEdit } from '../../syntax/text-edit';
import { promptOf, type Owner } from './anchor';
import { differences, type Differ } from './differences';
import { ShownPrompt, shownText } from './shown-prompt';

/**
 * The edits to the file after which the owner's prompt shows as `draft`. What the draft leaves
 * alone stays as it is written, and so does what an editor cannot show.
 */
export function promptEdits(
  text: string,
  owner: Owner,
  draft: string,
  differ: Differ = differences,
): TextEdit[] | Refusal {
  const prompt = promptOf(owner);
  if (prompt) {
    return editsWithin(prompt, shownText(draft), differ);
  }
  return shownText(draft) === '' ? [] : newPromptEdits(text, owner, shownText(draft));
}

/** Writes a prompt where there is none, or `null`. */
export function newPromptEdits(
  text: string,
  { agent, stage }: Owner,
  value: string,
): TextEdit[] | Refusal {
  const changes = addPrompt(agent, stage, value);
  return 'reason' in changes ? changes : toEdits(text, agent.node, changes);
}

function editsWithin(prompt: JsonString, draft: string, differ: Differ): TextEdit[] {
  const shown = new ShownPrompt(prompt.value);
  const { lineEnd } = shown;
  return differ(shown.text, draft).map(({ span, text }) => {
    const part = { start: shown.toValueIndex(span.start), end: shown.toValueIndex(span.end) };
    const edit = keptApart(prompt.value, { span: part, text: text.replaceAll('\n', lineEnd) });
    return { span: spanOfPart(prompt, edit.span), text: written(edit.text) };
  });
}

/** An edit can bring together two characters that would then be read as one. */
function keptApart(value: string, { span, text }: TextEdit): TextEdit {
  const seam = value.charAt(span.start - 1) + (text + value.charAt(span.end)).charAt(0);
  if (seam === '\r\n') {
    return { span, text: `\r${text}` };
  }
  if (/^[\uD800-\uDBFF][\uDC00-\uDFFF]$/.test(seam)) {
    return { span: { ...span, start: span.start - 1 }, text: '\uFFFD' };
  }
  return { span, text };
}

/** JSON allows a bare line or paragraph separator, but editors offer to remove it. */
function written(text: string): string {
  return escapeContent(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}
