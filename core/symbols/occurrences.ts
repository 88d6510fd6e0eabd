import type { Agent, Stage } from '../model/agent';
import { cachedPerStage } from '../model/stage-cache';
import { ownTools, stageAt } from '../model/stages';
import { cachedPer } from '../syntax/cached';
import type { JsonString } from '../syntax/json-string';
import { compareSpans, touches, type Span } from '../syntax/span';
import { graphBasisOf } from './bases';
import { mentionsIn, passagesIn } from './mentions/passages';
import { wholeString, type AgentSymbol, type Occurrence, type SymbolKind } from './symbol';
import { occurrenceOfUse, variableNamesIn } from './variables/occurrences';
import { variableUsesIn } from './variables/uses';

export type { AgentSymbol, Occurrence, SymbolKind };

/** The names of states, where they are defined and where the platform reads them. */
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
      .filter((each) => isOf(symbol, each)),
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
      .filter((each) => each.role === 'definition' && isOf(symbol, each)),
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

function keyOf({ kind, name }: AgentSymbol): string {
  return `${kind} ${name}`;
}

function isOf(symbol: AgentSymbol, { kind, name }: Occurrence): boolean {
  return kind === symbol.kind && name === symbol.name;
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
    ...passages.flatMap(mentionsIn),
  ];
}

/** The strings that are a name and nothing else. */
function wholeNamesIn(agent: Agent, stage: Stage | undefined): Occurrence[] {
  return [
    ...stageNamesIn(agent, stage),
    ...ownTools(agent, stage).flatMap((tool) => wholeString(tool.name, 'tool', 'definition')),
    ...variableNamesIn(agent, stage),
  ];
}

function stageNamesIn(agent: Agent, stage: Stage | undefined): Occurrence[] {
  if (!stage) {
    return wholeString(agent.start, 'state', 'reference');
  }
  return [
    ...wholeString(stage.key, 'state', 'definition'),
    ...stage.exits.flatMap((exit) => wholeString(exit.destination, 'state', 'reference')),
  ];
}

function inOrder(occurrences: Occurrence[]): Occurrence[] {
  return occurrences.sort((first, second) => compareSpans(first.span, second.span));
}

/** Where a cursor counts as being on the occurrence. */
function reachOf({ name, span, extent, string }: Occurrence): Span {
  return extent ?? (string.value === name ? string.span : span);
}
