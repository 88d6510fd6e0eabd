import type { Agent, Stage } from '../model/agent';
import { cachedPerStage } from '../model/stage-cache';
import { stageAt } from '../model/stages';
import { cachedPer } from '../syntax/cached';
import type { JsonString } from '../syntax/json-string';
import { compareSpans, touches, type Span } from '../syntax/span';
import { graphBasisOf } from './bases';
import { mentionsIn, passagesIn } from './mentions/passages';
import { isSameSymbol, type AgentSymbol, type Occurrence, type SymbolKind } from './symbol';
import { occurrenceOfUse, usesInExamples } from './variables/occurrences';
import { variableUsesIn } from './variables/uses';
import { stageNamesIn, wholeNamesIn } from './whole-names';

export type { AgentSymbol, Occurrence, SymbolKind };

/** The names and ids of stages, where they are defined and where the platform reads them. */
export function stageOccurrences(agent: Agent): Occurrence[] {
  return partsOf(agent).flatMap((stage) => stageNamesIn(agent, stage));
}

/** One at most, unless a mention may mean either of two namesakes. */
export function occurrencesAt(agent: Agent, offset: number): Occurrence[] {
  const isNearby = (string: JsonString) => touches(string.span, offset);
  const nearby = inOrder(occurrencesAmong(agent, stageAt(agent, offset), isNearby));
  const touched = nearby.filter((each) => touches(reachOf(each), offset));
  return touched.filter(({ span }) => span.start === touched.at(-1)?.span.start);
}

export function occurrenceAt(agent: Agent, offset: number): Occurrence | undefined {
  return occurrencesAt(agent, offset)[0];
}

/** In the file's order. */
export function occurrencesOf(agent: Agent, symbol: AgentSymbol): Occurrence[] {
  const key = keyOf(symbol);
  return inOrder(
    partsOf(agent)
      .filter((stage) => !stage || symbolsNamedIn(agent, stage).has(key))
      .flatMap((stage) => occurrencesAmong(agent, stage))
      .filter((each) => isSameSymbol(symbol, each)),
  );
}

/** In the file's order. */
export const occurrencesIn = cachedPer((agent: Agent): readonly Occurrence[] =>
  inOrder(partsOf(agent).flatMap((stage) => occurrencesAmong(agent, stage))),
);

/** In the file's order. Unlike a filter over all occurrences, this reads no prose. */
export function definitionsOf(agent: Agent, symbol: AgentSymbol): Occurrence[] {
  return inOrder(
    partsOf(agent)
      .flatMap((stage) => wholeNamesIn(agent, stage))
      .filter((each) => each.role === 'definition' && isSameSymbol(symbol, each)),
  );
}

/** The general part, and each stage. */
function partsOf(agent: Agent): (Stage | undefined)[] {
  return [undefined, ...agent.stages];
}

const symbolsNamedIn = cachedPerStage(
  graphBasisOf,
  (agent, stage) => new Set(occurrencesAmong(agent, stage).map(keyOf)),
);

function keyOf({ kind, name, owner }: AgentSymbol): string {
  return JSON.stringify([kind, name, owner]);
}

function occurrencesAmong(
  agent: Agent,
  stage: Stage | undefined,
  isWanted: (string: JsonString) => boolean = () => true,
): Occurrence[] {
  const uses = variableUsesIn(agent, stage).filter(({ template }) => isWanted(template.string));
  const passages = passagesIn(agent, stage).filter(({ string }) => isWanted(string));
  return [
    ...wholeNamesIn(agent, stage).filter(({ string }) => isWanted(string)),
    ...uses.map(occurrenceOfUse),
    ...usesInExamples(stage).filter(({ string }) => isWanted(string)),
    ...passages.flatMap(mentionsIn),
  ];
}

function inOrder(occurrences: Occurrence[]): Occurrence[] {
  return occurrences.sort((first, second) => compareSpans(first.span, second.span));
}

/** Where a cursor counts as being on the occurrence. */
function reachOf({ name, span, extent, string }: Occurrence): Span {
  return extent ?? (string.value === name ? string.span : span);
}
