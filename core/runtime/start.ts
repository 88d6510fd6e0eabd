import type { Agent } from '../model/agent';
import { firstStage, stageNamed, stageIds } from '../model/stages';
import { nearestName } from '../syntax/nearest-name';
import { fillPlaceholders } from '../syntax/placeholders';
import type { Refusal } from '../syntax/refusal';
import { quote, quoteList } from '../syntax/wording';
import type { Started } from './log/events';
import { outlineOf } from './log/file-changes';
import { variableLookup, type Variables } from './variables/variables';

export interface StartOptions {
  /** By default the agent's starting state. */
  readonly state?: string;
  readonly inputs?: Variables;
  /** A replay gives the time and the id of the run that it repeats. */
  readonly at?: number;
  readonly callId?: string;
}

/** The first event of a log, or why the call cannot start. */
export function startEvent(
  agent: Agent,
  { state: chosen, inputs = {}, at = Date.now(), callId = newCallId() }: StartOptions = {},
): Started | Refusal {
  const wanted = chosen ?? startingStateName(agent);
  const state = stageNamed(agent, wanted)?.id;
  if (wanted !== undefined && state === undefined) {
    return {
      reason: `The call cannot start in ${quote(wanted)}: there is no such state. ${adviceOnStateName(agent, wanted)}`,
    };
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
  if (agent.stages.length === 0) {
    return undefined;
  }
  return agent.start?.value ?? firstStage(agent)?.id ?? '';
}

/** The way out for someone who asked for a state that the agent does not have. */
export function adviceOnStateName(agent: Agent, wanted: string): string {
  const names = stageIds(agent);
  const nearest = nearestName(wanted, names);
  if (nearest !== undefined) {
    return `Did you mean ${quote(nearest)}?`;
  }
  return names.length > 0 ? `The agent has ${quoteList(names)}.` : 'The agent has no named states.';
}

function newCallId(): string {
  return `call_${crypto.randomUUID().replaceAll('-', '')}`;
}
