import type { Agent, Stage } from '../../model/agent';
import { movesOutOf } from '../../model/routes';
import { toolsIn, transitionName } from '../../model/stages';
import type { Template } from '../../model/templates';
import { goesByIds } from '../../symbols/identity';
import { escapeContent, indexOfOffset, spanOfPart } from '../../syntax/json-string';
import { describeTool } from '../hover/tool';
import { excerpt, type Markup } from '../output/markup';
import type { Occasion, Proposal } from './proposal';

type Name = Omit<Proposal, 'edit'>;

/** Shorter words are too often the start of plain English. */
const MIN_LETTERS = 3;
const MAX_NAME_LENGTH = 128;

const OPENING_BACKTICK = /(?:^|[\s(])`$/;

/** Text that the model reads, and in which a tool or a state may be named. */
export function isProse({ role, string, stage, tool }: Template): boolean {
  const isGuidance = role === 'prompt' && stage?.speech !== 'fixed';
  return isGuidance || role === 'edge' || string === tool?.description;
}

/**
 * The tools and destinations that start with the word at the cursor. Editors match loosely and
 * accept on Enter, so a list is given only while that word can be nothing but an unfinished name.
 */
export function completeProse(
  agent: Agent,
  { string, stage }: Template,
  offset: number,
  occasion: Occasion,
  markup: Markup,
): Proposal[] {
  const index = indexOfOffset(string, offset);
  const before = string.value.slice(Math.max(0, index - MAX_NAME_LENGTH), index);
  const typed = /[\p{L}\p{N}_-]*$/u.exec(before)?.[0] ?? '';
  if (!isWanted(before, typed, occasion)) {
    return [];
  }
  const names = [...toolNames(agent, stage, markup), ...destinationNames(agent, stage, markup)];
  const byLabel = new Map(names.map((name) => [name.label, name]));
  if (byLabel.has(typed)) {
    return [];
  }

  const after = string.value.slice(index, index + MAX_NAME_LENGTH);
  const restOfWord = typed && (/^[\p{L}\p{N}_]*/u.exec(after)?.[0] ?? '');
  const span = spanOfPart(string, { start: index - typed.length, end: index + restOfWord.length });
  return [...byLabel.values()]
    .filter(({ label }) => label.startsWith(typed))
    .map((name) => ({ ...name, edit: { span, text: escapeContent(name.label) } }));
}

function isWanted(before: string, typed: string, occasion: Occasion): boolean {
  switch (occasion) {
    case 'typing':
      return OPENING_BACKTICK.test(before) || (typed.length > 1 && typed.endsWith('_'));
    case 'narrowing':
      return typed !== '';
    case 'request':
      // Editors ask by themselves only inside a word, so with none it is the person who asks.
      return typed === '' || typed.length >= MIN_LETTERS;
  }
}

function toolNames(agent: Agent, stage: Stage | undefined, markup: Markup): Name[] {
  const general = new Set(agent.generalTools);
  return toolsIn(agent, stage)
    .sort((first, second) => Number(general.has(first)) - Number(general.has(second)))
    .flatMap((tool): Name | [] =>
      tool.name?.value
        ? {
            label: tool.name.value,
            kind: 'tool',
            detail: general.has(tool) ? 'general tool' : `${agent.dialect.stageNoun} tool`,
            documentation: describeTool(tool, markup),
          }
        : [],
    );
}

function destinationNames(agent: Agent, stage: Stage | undefined, markup: Markup): Name[] {
  const moves = stage ? movesOutOf(agent, stage) : [];
  const destinations = moves.map(({ to, exit }): Name => ({
    label: to.label?.value ?? '',
    kind: 'state',
    detail: 'destination',
    documentation: excerpt(exit.description?.value, markup),
  }));
  const transitions = (goesByIds(agent) ? [] : destinations).map((destination): Name => ({
    ...destination,
    label: transitionName(destination.label),
    detail: 'transition',
  }));
  return [...destinations, ...transitions].filter(({ label }) => label !== '');
}
