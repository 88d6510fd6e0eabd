import { stageSlotsIn } from '../../dialects/slots';
import type { Agent } from '../../model/agent';
import { stageAt, stageById, stageIds } from '../../model/stages';
import type { JsonProperty } from '../../syntax/json-node';
import { contentSpan, escapeContent } from '../../syntax/json-string';
import { emptySpanAt, touches, type Span } from '../../syntax/span';
import { excerpt, type Markup } from '../output/markup';
import type { Proposal } from './proposal';

interface Slot {
  readonly span: Span;
  readonly needsQuotes: boolean;
}

/** The states that could stand at the cursor, as a destination or as the starting state. */
export function completeStageNames(
  agent: Agent,
  text: string,
  offset: number,
  markup: Markup,
): Proposal[] {
  const origin = stageAt(agent, offset);
  const slot = stageSlotsIn(agent, origin)
    .map((property) => slotIn(property, text, offset))
    .find(Boolean);
  if (!slot) {
    return [];
  }
  return stageIds(agent)
    .filter((id) => id !== '' && id !== origin?.id)
    .map((id) => {
      const written = slot.needsQuotes ? JSON.stringify(id) : escapeContent(id);
      return {
        label: id,
        kind: 'state',
        documentation: excerpt(stageById(agent, id)?.prompt?.value, markup),
        filterText: written,
        edit: { span: slot.span, text: written },
      };
    });
}

function slotIn({ key, value }: JsonProperty, text: string, offset: number): Slot | undefined {
  if (value?.kind === 'string' && touches(contentSpan(value), offset)) {
    const content = contentSpan(value);
    // A string that is not closed yet runs to the end of its line, over whatever follows.
    return content.end < value.span.end
      ? { span: content, needsQuotes: false }
      : { span: { start: value.span.start, end: offset }, needsQuotes: true };
  }
  if (value?.kind === 'literal' && touches(value.span, offset)) {
    return { span: value.span, needsQuotes: true };
  }
  const isAfterColon = offset > key.span.end && /^\s*:\s*$/.test(text.slice(key.span.end, offset));
  const valueIsOnThisLine = value && !text.slice(offset, value.span.start).includes('\n');
  return isAfterColon && !valueIsOnThisLine
    ? { span: emptySpanAt(offset), needsQuotes: true }
    : undefined;
}
