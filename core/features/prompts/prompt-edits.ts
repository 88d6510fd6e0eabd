import { KEYS } from '../../dialects/keys';
import { setProperty } from '../../edits/change';
import { toEdits } from '../../edits/to-edits';
import { isAbsentOrNull, valueAt } from '../../syntax/json-node';
import { escapeContent, spanOfPart, type JsonString } from '../../syntax/json-string';
import type { Refusal } from '../../syntax/refusal';
import type { TextEdit } from '../../syntax/text-edit';
import { quote } from '../../syntax/wording';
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
  return shownText(draft) === '' ? [] : addPrompt(text, owner, shownText(draft));
}

/** Writes a prompt where there is none, or `null`. */
export function addPrompt(
  text: string,
  { agent, stage }: Owner,
  value: string,
): TextEdit[] | Refusal {
  const { node } = stage ?? agent;
  const key = stage ? KEYS.statePrompt : agent.dialect.keys.generalPrompt;
  const before = stage
    ? [KEYS.tools, KEYS.edges]
    : [KEYS.generalTools, KEYS.startingState, KEYS.states];
  const edits = isAbsentOrNull(valueAt(node, key))
    ? toEdits(text, agent.node, setProperty(node, key, value, before))
    : [];
  return edits.length > 0
    ? edits
    : { reason: `${quote(key)} holds something other than text. Mend that in the file first.` };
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
