import { generalPromptSlot } from '../../dialects/slots';
import { takesPrompt } from '../../edits/prompts';
import type { Agent, Stage, StageId } from '../../model/agent';
import { cachedPerStage, dialectOf } from '../../model/stage-cache';
import { ownsItsId } from '../../model/stages';

/** A row of actions, above a state or above the general prompt. */
export interface LensRow {
  readonly offset: number;
  /** The stage's id, or its index where the id is missing or taken. Null for the agent. */
  readonly target: StageId | number | null;
  /** Whether a call can be here. With states, it is never in the general prompt alone. */
  readonly isPlace: boolean;
  /** Whether there is a prompt, or should be one. A branch has none. */
  readonly hasPrompt: boolean;
  /** A chat needs an id that leads here, and a component needs a node to return to. */
  readonly canStartChat: boolean;
}

export function lensRows(agent: Agent): LensRow[] {
  const general: LensRow = {
    offset: (generalPromptSlot(agent)?.key ?? agent.node).span.start,
    target: null,
    isPlace: agent.stages.length === 0,
    hasPrompt: true,
    canStartChat: agent.stages.length === 0,
  };
  return [general, ...agent.stages.map((stage, index) => stageRow(agent, stage, index))];
}

/** In a minified file all rows would run together, with nothing to say which is whose. */
export function aloneOnTheirLine<
  Row extends { readonly range: { readonly start: { readonly line: number } } },
>(rows: readonly Row[]): Row[] {
  const perLine = new Map<number, number>();
  for (const { range } of rows) {
    perLine.set(range.start.line, (perLine.get(range.start.line) ?? 0) + 1);
  }
  return rows.filter(({ range }) => perLine.get(range.start.line) === 1);
}

function stageRow(agent: Agent, stage: Stage, index: number): LensRow {
  return {
    offset: stage.node.span.start,
    target: ownsItsId(agent, stage) ? stage.id : index,
    isPlace: true,
    hasPrompt: hasPrompt(agent, stage),
    canStartChat: ownsItsId(agent, stage) && !stage.component,
  };
}

const hasPrompt = cachedPerStage(dialectOf, (_agent, stage) => takesPrompt(stage));
