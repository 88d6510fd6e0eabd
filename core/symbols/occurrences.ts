import type { Agent, Stage } from '../model/agent';
import { cachedBesideStages, cachedPerStage } from '../model/stage-cache';
import { stageAt } from '../model/stages';
import { cachedPer } from '../syntax/cached';
import type { JsonString } from '../syntax/json-string';
import { compareSpans, shifted, touches, type Span } from '../syntax/span';
import { nameBasisOf } from './bases';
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

/** Where the symbols are used or mentioned, in the file's order. It reads only the stages that changed. */
export function spansReferringTo(agent: Agent, symbols: readonly AgentSymbol[]): Span[] {
  const keys = symbols.map(keyOf);
  const general = generalReferences(agent).filter(({ key }) => keys.includes(key));
  const inStages = agent.stages.flatMap((stage) =>
    keys
      .flatMap((key) => symbolsNamedIn(agent, stage).get(key) ?? [])
      .map((span) => shifted(span, stage.node.span.start)),
  );
  return [...general.map(({ span }) => span), ...inStages].sort(compareSpans);
}

/** In the file's order. */
export const occurrencesIn = cachedPer((agent: Agent): readonly Occurrence[] =>
  inOrder(partsOf(agent).flatMap((stage) => occurrencesAmong(agent, stage))),
);

/** In the file's order. Unlike a filter over all occurrences, this reads no prose. */
export function definitionsOf(agent: Agent, symbol: AgentSymbol): Occurrence[] {
  return inOrder(
    partsOf(agent)
      .filter((stage) => !stage || namesDefinedIn(agent, stage).has(symbol.name))
      .flatMap((stage) => wholeNamesIn(agent, stage))
      .filter((each) => each.role === 'definition' && isSameSymbol(symbol, each)),
  );
}

/** The general part, and each stage. */
function partsOf(agent: Agent): (Stage | undefined)[] {
  return [undefined, ...agent.stages];
}

const namesDefinedIn = cachedPerStage(nameBasisOf, (agent, stage) => {
  const definitions = wholeNamesIn(agent, stage).filter(({ role }) => role === 'definition');
  return new Set(definitions.map(({ name }) => name));
});

const symbolsNamedIn = cachedPerStage(nameBasisOf, (agent, stage) =>
  referringSpans(occurrencesAmong(agent, stage), stage.node.span.start),
);

const generalReferences = cachedBesideStages(nameBasisOf, (agent) =>
  occurrencesAmong(agent, undefined)
    .filter(({ role }) => role !== 'definition')
    .map((each) => ({ key: keyOf(each), span: each.span })),
);

/** For each symbol that occurs, the places that do not define it, counted from `start`. */
function referringSpans(occurrences: readonly Occurrence[], start: number): Map<string, Span[]> {
  const byKey = new Map<string, Span[]>();
  for (const each of occurrences) {
    const spans = byKey.get(keyOf(each)) ?? [];
    byKey.set(keyOf(each), spans);
    if (each.role !== 'definition') {
      spans.push(shifted(each.span, -start));
    }
  }
  return byKey;
}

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
