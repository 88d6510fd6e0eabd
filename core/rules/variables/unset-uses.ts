import type { Agent } from '../../model/agent';
import { firstState } from '../../model/stages';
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
export interface FlowFault {
  readonly name: string;
  readonly place: Place;
  readonly standing: Standing;
  /** The first use that counts on a value. */
  readonly use: VariableUse;
}

export function flowFaults({ agent, config }: RuleContext, standing: Standing): FlowFault[] {
  return faultsIn(agent).filter(
    (fault) => fault.standing === standing && !isInput(fault.name, config.inputs),
  );
}

const faultsIn = cachedPer((agent: Agent): FlowFault[] => {
  const hasLostStart = agent.states.length > 0 && !firstState(agent);
  return hasLostStart
    ? []
    : useGroups(agent)
        .filter((group) => mayLackValue(agent, group))
        .flatMap((group) => faultsOf(agent, group));
});

/** A quick look that clears nearly all uses. */
function mayLackValue(agent: Agent, { name, state }: UseGroup): boolean {
  return (
    !state ||
    (isFollowed(agent, name, state) && standingAt(agent, name, state, undefined) !== 'always')
  );
}

function faultsOf(agent: Agent, group: UseGroup): FlowFault[] {
  const { name, state } = group;
  const places: Place[] = state ? [state] : ['opening', 'general'];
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
      mayComeFromContact(name, standing, place) || isKnockOn(agent, name, standing, state);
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
  return template.state ?? (template.role === 'opening' ? 'opening' : 'general');
}

/** "The caller has given their {{address}}" names what the edge itself collects. */
function isOnCollectingEdge({ name, template: { state, string } }: VariableUse): boolean {
  const edges = state?.edges ?? [];
  const edge = edges[lastIndexAtMost(edges, string.span.start, ({ node }) => node.span.start)];
  return !!edge && encloses(edge.node.span, string.span) && parameterOn(edge, name) !== undefined;
}
