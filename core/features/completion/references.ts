import { slotsIn, type Slot } from '../../dialects/slots';
import type { Agent, Stage } from '../../model/agent';
import { stagesWithin } from '../../model/components';
import { ownsItsId, sharedToolWithKey, stageAt } from '../../model/stages';
import type { JsonNode, JsonProperty } from '../../syntax/json-node';
import { contentSpan, escapeContent } from '../../syntax/json-string';
import { emptySpanAt, touches, type Span } from '../../syntax/span';
import { describeTool } from '../hover/tool';
import { excerpt, type Markup } from '../output/markup';
import type { Proposal } from './proposal';

/** What a proposal replaces. */
interface Gap {
  readonly span: Span;
  readonly needsQuotes: boolean;
}

interface Choice extends Pick<Proposal, 'label' | 'kind' | 'documentation'> {
  /** What is written. People pick by the label. */
  readonly key: string;
}

/** The stages, tools or components that a reference at the cursor could name. */
export function completeReferences(
  agent: Agent,
  text: string,
  offset: number,
  markup: Markup,
): Proposal[] {
  const origin = stageAt(agent, offset);
  return slotsIn(agent, origin).flatMap((slot) => {
    const gap = (slot.takes === 'tools' ? gapInList : gapIn)(slot.property, text, offset);
    return gap ? choicesFor(agent, origin, slot, markup).map((each) => toProposal(each, gap)) : [];
  });
}

function toProposal({ key, ...choice }: Choice, { span, needsQuotes }: Gap): Proposal {
  const write = needsQuotes ? JSON.stringify : escapeContent;
  const isOpaque = choice.label !== key;
  return {
    ...choice,
    ...(isOpaque && { detail: key }),
    filterText: write(isOpaque ? `${choice.label} ${key}` : key),
    edit: { span, text: write(key) },
  };
}

function choicesFor(
  agent: Agent,
  origin: Stage | undefined,
  { takes, component }: Slot,
  markup: Markup,
): Choice[] {
  if (takes === 'component') {
    return agent.components.flatMap(({ id, key, label }): Choice | [] =>
      (key ?? label) ? { key: id, label: label?.value ?? id, kind: 'state' } : [],
    );
  }
  if (takes === 'tool' || takes === 'tools') {
    return origin ? toolChoices(agent, origin, markup) : [];
  }
  // The platform refuses an example that leads where its node cannot go.
  const isAllowed = ({ id, global }: Stage) =>
    takes === 'stage' || global !== undefined || origin?.exits.some(({ to }) => to === id);
  return stagesWithin(agent, component)
    .filter((stage) => stage.id !== origin?.id && ownsItsId(agent, stage) && isAllowed(stage))
    .flatMap(({ key, title, prompt }): Choice | [] =>
      key?.value
        ? {
            key: key.value,
            label: title,
            kind: 'state',
            documentation: excerpt(prompt?.value, markup),
          }
        : [],
    );
}

function toolChoices(agent: Agent, stage: Stage, markup: Markup): Choice[] {
  return agent.sharedTools.flatMap((tool): Choice | [] => {
    const key = tool.key?.value;
    if (!key || sharedToolWithKey(agent, stage, key) !== tool) {
      return [];
    }
    const label = tool.name?.value.trim() ? tool.name.value : key;
    return { key, label, kind: 'tool', documentation: describeTool(tool, markup) };
  });
}

function gapIn({ key, value }: JsonProperty, text: string, offset: number): Gap | undefined {
  const isAfterColon = offset > key.span.end && /^\s*:\s*$/.test(text.slice(key.span.end, offset));
  const valueIsOnThisLine = value && !text.slice(offset, value.span.start).includes('\n');
  const empty = isAfterColon && !valueIsOnThisLine ? emptyGapAt(offset) : undefined;
  return gapAround(value, offset) ?? empty;
}

function gapInList({ value }: JsonProperty, text: string, offset: number): Gap | undefined {
  if (value?.kind !== 'array' || offset <= value.span.start || offset >= value.span.end) {
    return undefined;
  }
  const item = value.items.find(({ span }) => touches(span, offset));
  if (item) {
    return gapAround(item, offset);
  }
  return /[[,]\s*$/.test(text.slice(value.span.start, offset)) ? emptyGapAt(offset) : undefined;
}

function gapAround(value: JsonNode | undefined, offset: number): Gap | undefined {
  if (value?.kind === 'string' && touches(contentSpan(value), offset)) {
    const content = contentSpan(value);
    // A string that is not closed yet runs to the end of its line, over whatever follows.
    return content.end < value.span.end
      ? { span: content, needsQuotes: false }
      : { span: { start: value.span.start, end: offset }, needsQuotes: true };
  }
  return value?.kind === 'literal' && touches(value.span, offset)
    ? { span: value.span, needsQuotes: true }
    : undefined;
}

function emptyGapAt(offset: number): Gap {
  return { span: emptySpanAt(offset), needsQuotes: true };
}
