import { moveName } from '../compose/flows/move-names';
import { stringsIn } from '../dialects/read-tool';
import type { Agent, Stage } from '../model/agent';
import { isFlex } from '../model/components';
import { whyInvalidName } from '../model/names';
import { idWithin } from '../model/stage';
import { cachedPerStage, dialectOf, valuesBesideStages } from '../model/stage-cache';
import { ownTitle, stageById, type TitleOf } from '../model/stages';
import { goesByIds } from '../symbols/identity';
import { cachedByContent, cachedPer } from '../syntax/cached';
import type { JsonNode } from '../syntax/json-node';
import { originOf } from '../syntax/moved';
import { foldName } from '../syntax/nearest-name';
import type { Found } from './kept-findings';
import type { Finding, Report } from './rule';
import { keyOf, nearestStage } from './unknown-stage';

// A name on which no route depends matters only to the text that spells it, and to the findings
// that show it. That is nearly every name of a node, and a state's while nothing refers to it.

export interface Renaming {
  /** How the old name starts, in the characters that every message shows as they are. */
  readonly shown: string;
  /** The old name, the new one and the id, folded. */
  readonly spellings: readonly string[];
}

/**
 * The stages that have another name, of two versions that are alike but for names and prose. Nothing
 * if more than their wording may follow from that.
 */
export function renamingsBetween(earlier: Agent, agent: Agent): Renaming[] | undefined {
  const pairs = agent.stages.map((after, index) => ({
    before: earlier.stages[index] ?? after,
    after,
  }));
  const renamed = pairs.filter(isRenamed);
  if (renamed.length === 0) {
    return [];
  }
  const isHarmless =
    renamed.every(({ before, after }) => isPlain(earlier, before) && isPlain(agent, after)) &&
    linksOf(earlier) === linksOf(agent) &&
    pairs.every((pair) => isRenamed(pair) || isOfferedAlike(earlier, agent, pair));
  return isHarmless ? renamed.map(describe) : undefined;
}

/** Kept findings in today's names. Nothing if only their rule can say what they are now. */
export function afterRenamings(
  { rule, findings }: Found,
  agent: Agent,
  renamings: readonly Renaming[],
): readonly Finding[] | undefined {
  if (renamings.length === 0) {
    return findings;
  }
  const showsOldName = ({ message }: { message: string }): boolean =>
    renamings.some(({ shown }) => message.includes(shown));
  const reworded = findings.map((each) =>
    showsOldName(each) || each.related?.some(showsOldName) ? reword(each, agent) : each,
  );
  return !rule.suggestsStages && reworded.every((each) => each !== undefined)
    ? reworded
    : undefined;
}

/** For a rule that is slow to run: a report that is written again when a stage in it is renamed. */
export function rewordable({ stages }: Agent, write: (titleOf: TitleOf) => Report): Report {
  return {
    ...write(ownTitle),
    reword: (later) => write((stage) => (later.stages[stages.indexOf(stage)] ?? stage).title),
  };
}

/** Whether any string of a stage or, with none, of the rest of the agent may mean a renamed stage. */
export function isSpelledIn(
  agent: Agent,
  stage: Stage | undefined,
  renamings: readonly Renaming[],
): boolean {
  return renamings.some(({ spellings }) =>
    (stage ? [stage.node] : valuesBesideStages(agent)).some((node) =>
      spellings.some((spelling) => foldedTextOf(node).includes(spelling)),
    ),
  );
}

function reword(finding: Finding, agent: Agent): Finding | undefined {
  const report = finding.reword?.(agent);
  const related = finding.related?.map(({ span, message }, index) => ({
    span,
    message: report?.related?.[index]?.message ?? message,
  }));
  return report && { ...finding, message: report.message, related };
}

interface Pair {
  readonly before: Stage;
  readonly after: Stage;
}

function isRenamed({ before, after }: Pair): boolean {
  const isEdited = originOf(before.node) !== originOf(after.node);
  return isEdited && before.label?.value !== after.label?.value;
}

/** Whether the name is valid, is the stage's alone, and is not given to the model in other stages. */
function isPlain(agent: Agent, stage: Stage): boolean {
  const { title, label, global, component } = stage;
  return (
    title === label?.value &&
    (goesByIds(agent) || !whyInvalidName(agent.dialect, 'state', title)) &&
    agent.stages.every((other) => other === stage || other.title !== title) &&
    !global &&
    !isFlex(agent, component)
  );
}

/** The tools that lead to nodes of similar names are told apart by numbers. */
function isOfferedAlike(earlier: Agent, agent: Agent, { before, after }: Pair): boolean {
  return !goesByIds(agent) || moveName(earlier, before) === moveName(agent, after);
}

/** Where the start and each exit lead, or else are meant to. */
const linksOf = cachedPer((agent: Agent): string => {
  const places = new Map<Stage | undefined, number>(agent.stages.map((each, at) => [each, at]));
  const linkTo = (key: string, from?: Stage) => {
    const named = stageById(agent, idWithin(from?.component, key));
    return named ? places.get(named) : [places.get(nearestStage(agent, key, from?.component))];
  };
  return JSON.stringify([
    agent.start && linkTo(agent.start.value),
    agent.stages.map((stage) => destinationsIn(agent, stage).map((key) => linkTo(key, stage))),
  ]);
});

const destinationsIn = cachedPerStage(dialectOf, (_agent, { exits }) =>
  exits.flatMap(({ destination }) => destination?.value ?? []),
);

function describe({ before, after }: Pair): Renaming {
  return {
    shown: /^[^"\\\p{C}]{0,24}/u.exec(before.title)?.[0] ?? '',
    spellings: [before.title, after.title, keyOf(after)].map(folded),
  };
}

const foldedTextOf = cachedByContent((node: JsonNode) =>
  folded(
    stringsIn(node)
      .map(({ value }) => value)
      .join('"'),
  ),
);

/** Greek has another small sigma for the end of a word, which folding a longer text could move. */
function folded(text: string): string {
  return foldName(text).replaceAll('ς', 'σ');
}
