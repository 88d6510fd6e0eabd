import { moveName } from '../compose/flows/move-names';
import { stringsIn } from '../dialects/read-tool';
import type { Agent, Stage } from '../model/agent';
import { isFlex } from '../model/components';
import { whyInvalidName } from '../model/names';
import { idWithin, type Component } from '../model/stage';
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

// A stage's name matters to the text that spells it, to the findings that show it, and to the routes
// that depend on it. Of those there are none for nearly every node, and for a state that nothing names.

/** What has followed from giving stages other names. */
export interface Renaming {
  /** How each old name starts, in the characters that every message shows as they are. */
  readonly shown: readonly string[];
  /** Folded, the names and ids of those stages, and of any to or from which an exit has turned. */
  readonly spellings: readonly string[];
  readonly keepsRoutes: boolean;
}

/** Each name is sought in all the text. Past this many, checking everything is as fast. */
const MAX_RENAMED = 8;

const NO_RENAMING: Renaming = { shown: [], spellings: [], keepsRoutes: true };

/** For two versions that are alike but for names and prose. Nothing if any stage may be affected. */
export function renamingBetween(earlier: Agent, agent: Agent): Renaming | undefined {
  const pairs = agent.stages.map((after, index) => ({
    before: earlier.stages[index] ?? after,
    after,
  }));
  const renamed = pairs.filter(isRenamed);
  if (renamed.length === 0) {
    return NO_RENAMING;
  }
  const turned = turnedLinks(earlier, agent);
  // In a flow, what a node may order depends on the nodes that its exits lead on to.
  const isLocal =
    renamed.length <= MAX_RENAMED &&
    renamed.every(({ before, after }) => isPlain(earlier, before) && isPlain(agent, after)) &&
    (!goesByIds(agent) ||
      (turned.length === 0 && pairs.every((pair) => isOfferedAlike(earlier, agent, pair))));
  if (!isLocal) {
    return undefined;
  }
  const names = [
    ...renamed.flatMap(({ before, after }) => [before.title, after.title, keyOf(after)]),
    ...turned.flatMap((link) => link.stage?.title ?? []),
  ];
  return {
    shown: renamed.map(({ before }) => /^[^"\\\p{C}]{0,24}/u.exec(before.title)?.[0] ?? ''),
    spellings: [...new Set(names)].map(folded),
    keepsRoutes: turned.length === 0,
  };
}

/** Kept findings in today's names. Nothing if only their rule can say what they are now. */
export function afterRenaming(
  { rule, findings }: Found,
  agent: Agent,
  { shown }: Renaming,
): readonly Finding[] | undefined {
  if (shown.length === 0) {
    return findings;
  }
  const showsOldName = ({ message }: { message: string }): boolean =>
    shown.some((name) => message.includes(name));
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
  { spellings }: Renaming,
): boolean {
  return spellings.some((spelling) =>
    (stage ? [stage.node] : valuesBesideStages(agent)).some((node) =>
      foldedTextOf(node).includes(spelling),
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
function isOfferedAlike(earlier: Agent, agent: Agent, pair: Pair): boolean {
  return isRenamed(pair) || moveName(earlier, pair.before) === moveName(agent, pair.after);
}

/** Where the start or an exit leads, or else is meant to. */
interface Link {
  readonly stage: Stage | undefined;
  readonly index: number | undefined;
  readonly isBroken: boolean;
}

/** Each link that has changed, as it was and as it is. */
function turnedLinks(earlier: Agent, agent: Agent): Link[] {
  const before = linksOf(earlier);
  return linksOf(agent).flatMap((link, at) => {
    const old = before[at] ?? link;
    return old.index === link.index && old.isBroken === link.isBroken ? [] : [old, link];
  });
}

const linksOf = cachedPer((agent: Agent): Link[] => {
  const indexes = new Map(agent.stages.map((stage, index) => [stage, index]));
  const linkTo = (key: string, scope?: Component): Link => {
    const named = stageById(agent, idWithin(scope, key));
    const stage = named ?? nearestStage(agent, key, scope);
    return { stage, index: stage && indexes.get(stage), isBroken: !named };
  };
  return [
    ...(agent.start ? [linkTo(agent.start.value)] : []),
    ...agent.stages.flatMap((from) =>
      destinationsIn(agent, from).map((key) => linkTo(key, from.component)),
    ),
  ];
});

const destinationsIn = cachedPerStage(dialectOf, (_agent, { exits }) =>
  exits.flatMap(({ destination }) => destination?.value ?? []),
);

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
