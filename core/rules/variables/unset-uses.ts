import type { Agent, Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { destinationOf, firstStage, sharedToolsOf, toolRunBy } from '../../model/stages';
import { CONTACT_VARIABLES } from '../../model/system-variables';
import { namesSetByRun, parameterOn } from '../../symbols/variables/effects';
import { namesJustSetFor } from '../../symbols/variables/just-set';
import { isInput, settersOf } from '../../symbols/variables/origins';
import { directRoutes, setOnDrawnRoutes } from '../../symbols/variables/propagation';
import {
  PREVIOUS_STATE,
  standingAt,
  type Place,
  type Standing,
} from '../../symbols/variables/standing';
import { bracesIn, type VariableUse } from '../../symbols/variables/uses';
import { cachedPer } from '../../syntax/cached';
import { lastIndexAtMost } from '../../syntax/sorted-search';
import { encloses } from '../../syntax/span';
import type { RuleContext } from '../rule';
import { isKnockOn } from './other-mistakes';
import { relyingUses, testsIn, useGroups, type UseGroup } from './use-groups';

/** A variable that the file sets, used at a place where it may have no value. */
export interface UnsetUse {
  readonly name: string;
  readonly place: Place;
  readonly standing: Standing;
  /** The first use that counts on a value, or else one that tests in vain for it. */
  readonly use: VariableUse;
  readonly isTest: boolean;
}

export function unsetUses({ agent, config }: RuleContext, standing: Standing): UnsetUse[] {
  return faultsIn(agent).filter(
    (fault) => fault.standing === standing && !isInput(fault.name, config.inputs),
  );
}

const faultsIn = cachedPer((agent: Agent): UnsetUse[] => {
  const hasLostStart = agent.stages.length > 0 && !firstStage(agent);
  return hasLostStart
    ? []
    : useGroups(agent)
        .filter((group) => mayLackValue(agent, group))
        .flatMap((group) => faultsOf(agent, group));
});

/** A quick look that clears nearly all uses. */
function mayLackValue(agent: Agent, { name, stage }: UseGroup): boolean {
  return (
    !stage ||
    (isFollowed(agent, name, stage) && standingAt(agent, name, stage, undefined) !== 'always')
  );
}

function faultsOf(agent: Agent, group: UseGroup): UnsetUse[] {
  const { stage } = group;
  const places: Place[] = stage ? [stage] : ['opening', 'general', ...stagesSharing(agent, group)];
  const faults = places.flatMap((place) => faultAt(agent, group, place) ?? []);
  // A shared tool is one place in the file, however many stages have it.
  return faults.filter(({ use }, index) => faults.findIndex((each) => each.use === use) === index);
}

function faultAt(agent: Agent, group: UseGroup, place: Place): UnsetUse | undefined {
  const { name } = group;
  if (!isFollowed(agent, name, place)) {
    return undefined;
  }
  const stage = typeof place === 'string' ? undefined : place;
  const standing = standingAt(agent, name, place, undefined);
  if (standing === 'always' || standing === 'unreachable') {
    return undefined;
  }
  const counts = (each: VariableUse): boolean =>
    isReadAt(agent, each, place) &&
    !isOnCollectingEdge(agent, each) &&
    !namesJustSetFor(agent, each.template).possible.includes(name);
  const relying = relyingUses(agent, group).find(counts);
  const mayBeVain = standing === 'never' && stage && !comesWithCall(agent, name);
  const use = relying ?? (mayBeVain ? testsIn(group).find(counts) : undefined);
  const isExcused =
    mayComeFromContact(name, standing, place) ||
    isKnockOn(agent, name, standing, stage) ||
    (stage && standing === 'sometimes' && lacksOnlyAfterJump(agent, name, stage));
  return use && !isExcused ? { name, place, standing, use, isTest: !relying } : undefined;
}

/** The opening can only count on what the call brings. */
function comesWithCall(agent: Agent, name: string): boolean {
  return (
    agent.opening.message !== undefined &&
    bracesIn(agent.opening.message).placeholders.some((each) => each.name === name)
  );
}

/** Where the caller or the model may jump at will, no route is at fault. */
function lacksOnlyAfterJump(agent: Agent, name: string, stage: Stage): boolean {
  const hasRoute = stage === firstStage(agent) || directRoutes(agent).arrivals.has(stage);
  return isFlex(agent, stage.component) || !hasRoute || setOnDrawnRoutes(agent)(stage, name);
}

function stagesSharing(agent: Agent, { uses }: UseGroup): Stage[] {
  const tools = new Set(uses.flatMap(({ template }) => template.tool ?? []));
  const hasOne = (stage: Stage) => sharedToolsOf(agent, stage).some((tool) => tools.has(tool));
  return tools.size > 0 && agent.sharedTools.length > 0 ? agent.stages.filter(hasOne) : [];
}

/** In a prompt, an unfilled previous state only tells the model that there is none. */
function isFollowed(agent: Agent, name: string, place: Place): boolean {
  return settersOf(agent, name).length > 0 || (name === PREVIOUS_STATE && place === 'opening');
}

/** Ahead of the step that collects it, a contact's field is meant to come from the platform. */
function mayComeFromContact(name: string, standing: Standing, place: Place): boolean {
  return CONTACT_VARIABLES.includes(name) && (standing === 'never' || place === 'general');
}

function isReadAt(agent: Agent, { template }: VariableUse, place: Place): boolean {
  const { stage, role, tool, string } = template;
  if (tool && agent.sharedTools.includes(tool)) {
    return typeof place !== 'string' && sharedToolsOf(agent, place).includes(tool);
  }
  // A global's condition is judged in other stages, before the jump.
  if (string === stage?.global?.condition) {
    return false;
  }
  return place === (stage ?? (role === 'opening' ? 'opening' : 'general'));
}

/** "The caller has given their {{address}}" names what the edge, or the extraction behind it, collects. */
function isOnCollectingEdge(agent: Agent, { name, template }: VariableUse): boolean {
  const { stage, string } = template;
  const exits = stage?.exits ?? [];
  const exit = exits[lastIndexAtMost(exits, string.span.start, ({ node }) => node.span.start)];
  if (!exit || !encloses(exit.node.span, string.span)) {
    return false;
  }
  const next = exit.when.kind === 'model' ? destinationOf(agent, exit) : undefined;
  const isExtractedNext =
    next !== undefined &&
    toolRunBy(agent, next)?.effect.kind === 'extract' &&
    namesSetByRun(agent, next).includes(name);
  return isExtractedNext || parameterOn(exit, name) !== undefined;
}
