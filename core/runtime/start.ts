import { distance } from 'fastest-levenshtein';
import type { Agent } from '../model/agent';
import { firstState, stateNamed, stateNames } from '../model/states';
import { fillPlaceholders } from '../syntax/placeholders';
import type { Started } from './events';
import { outlineOf } from './file-changes';
import { variableLookup, type Variables } from './variables';

export interface StartOptions {
  /** By default the agent's starting state. */
  readonly state?: string;
  readonly inputs?: Variables;
  /** A replay gives the time and the id of the run that it repeats. */
  readonly at?: number;
  readonly callId?: string;
}

const MAX_LISTED_STATES = 8;

/** The first event of a log, or why the call cannot start. */
export function startEvent(
  agent: Agent,
  { state: chosen, inputs = {}, at = Date.now(), callId = newCallId() }: StartOptions = {},
): Started | { readonly reason: string } {
  const state = chosen ?? startingStateName(agent);
  if (state !== undefined && !stateNamed(agent, state)) {
    return { reason: `The call cannot start in "${state}". ${listStates(agent, state)}` };
  }
  const { firstSpeaker, message } = agent.opening;
  const lookup = variableLookup(agent, { variables: inputs, state, callId, startedAt: at }, at);
  const started = { type: 'started', at, callId, state, inputs, file: outlineOf(agent) } as const;
  if (firstSpeaker === 'caller' || !message) {
    return { ...started, firstSpeaker };
  }
  const opening = fillPlaceholders(message.value, lookup);
  return opening.trim() === ''
    ? { ...started, firstSpeaker: 'caller' }
    : { ...started, firstSpeaker, opening };
}

function startingStateName(agent: Agent): string | undefined {
  // A single-prompt agent may still carry the starting state of the states that it once had.
  if (agent.states.length === 0) {
    return undefined;
  }
  return agent.startingState?.value ?? firstState(agent)?.name?.value ?? '';
}

function listStates(agent: Agent, wanted: string): string {
  const nearest = stateNames(agent)
    .map((name) => ({ name, distance: distance(name, wanted) }))
    .sort((first, second) => first.distance - second.distance);
  if (nearest.length === 0) {
    return 'The agent has no named states.';
  }
  const listed = nearest.slice(0, MAX_LISTED_STATES).map(({ name }) => `"${name}"`);
  const rest = nearest.length - listed.length;
  return `There is no such state, only ${listed.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}.`;
}

function newCallId(): string {
  return `call_${crypto.randomUUID().replaceAll('-', '')}`;
}
