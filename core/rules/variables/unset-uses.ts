import type { Agent } from '../../model/agent';
import { firstStage } from '../../model/stages';
import { CONTACT_VARIABLES } from '../../model/system-variables';
import { parameterOn } from '../../symbols/variables/propagation';
import { isInput, settersOf } from '../../symbols/variables/origins';
import {
  PREVIOUS_STATE,
  standingAt,
  type Place,
  type Standing,
} from '../../symbols/variables/standing';
import type { VariableUse } from '../../symbols/variables/uses';
import { cachedPer } from '../../syntax/cached';
import { lastIndexAtMost } from '../../syntax/sorted-search';
import { encloses } from '../../syntax/span';
import type { RuleContext } from '../rule';
import { isKnockOn } from './other-mistakes';
import { relyingUses, useGroups, type UseGroup } from './use-groups';

/** A variable that the file sets, used at a place where it may have no value. */
export interface UnsetUse {
  readonly name: string;
  readonly place: Place;
  readonly standing: Standing;
  /** The first use that counts on a value. */
  readonly use: VariableUse;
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
  const { name, stage } = group;
  const places: Place[] = stage ? [stage] : ['opening', 'general'];
  return places.flatMap((place) => {
    if (!isFollowed(agent, name, place)) {
      return [];
    }
    const standing = standingAt(agent, name, place, undefined);
    if (standing === 'always' || standing === 'unreachable') {
      return [];
    }
    const use = relyingUses(agent, group).find(
      (each) => placeOf(each) === place && !isOnCollectingEdge(each),
    );
    const isExcused =
      mayComeFromContact(name, standing, place) || isKnockOn(agent, name, standing, stage);
    return use && !isExcused ? { name, place, standing, use } : [];
  });
}

/** In a prompt, an unfilled previous state only tells the model that there is none. */
function isFollowed(agent: Agent, name: string, place: Place): boolean {
  return settersOf(agent, name).length > 0 || (name === PREVIOUS_STATE && place === 'opening');
}

/** Ahead of the step that collects it, a contact's field is meant to come from the platform. */
function mayComeFromContact(name: string, standing: Standing, place: Place): boolean {
  return CONTACT_VARIABLES.includes(name) && (standing === 'never' || place === 'general');
}

function placeOf({ template }: VariableUse): Place {
  return template.stage ?? (template.role === 'opening' ? 'opening' : 'general');
}

/** "The caller has given their {{address}}" names what the edge itself collects. */
function isOnCollectingEdge({ name, template: { stage, string } }: VariableUse): boolean {
  const exits = stage?.exits ?? [];
  const exit = exits[lastIndexAtMost(exits, string.span.start, ({ node }) => node.span.start)];
  return !!exit && encloses(exit.node.span, string.span) && parameterOn(exit, name) !== undefined;
}
