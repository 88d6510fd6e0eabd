import type { Agent } from '../model/agent';
import { firstStage, stageById, stageIds, stageNamed } from '../model/stages';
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
  readonly hasOwnClock?: boolean;
  readonly callId?: string;
}

/** The first event of a log, or why the call cannot start. */
export function startEvent(
  agent: Agent,
  {
    state: chosen,
    inputs = {},
    at = Date.now(),
    hasOwnClock,
    callId = newCallId(),
  }: StartOptions = {},
): Started | Refusal {
  const wanted = chosen ?? startingStateName(agent);
  const state = (chosen === undefined ? firstStage(agent) : stageNamed(agent, chosen))?.id;
  if (wanted !== undefined && state === undefined) {
    return {
      reason: `The call cannot start in ${quote(wanted)}: there is no such ${agent.dialect.stageNoun}. ${adviceOnStateName(agent, wanted)}`,
    };
  }
  const { firstSpeaker, message } = agent.opening;
  const lookup = variableLookup(agent, { variables: inputs, state, callId, startedAt: at }, at);
  const clock = hasOwnClock ? { at, hasOwnClock } : { at };
  const started = {
    type: 'started',
    ...clock,
    callId,
    state,
    inputs,
    file: outlineOf(agent),
  } as const;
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

/** The way out for someone who asked for a stage that the agent does not have. */
export function adviceOnStateName(agent: Agent, wanted: string): string {
  const noun = agent.dialect.stageNoun;
  const namesakes = agent.stages.filter(({ title }) => title === wanted).map(({ id }) => id);
  if (namesakes.length > 1 && wanted !== '') {
    return `Several ${noun}s have that name. Give the id: ${quoteList(namesakes)}.`;
  }
  const ids = stageIds(agent);
  const names = [...new Set(ids.map((id) => stageById(agent, id)?.title ?? id))];
  const nearest = nearestName(wanted, [...new Set([...names, ...ids])]);
  if (nearest !== undefined) {
    return `Did you mean ${quote(nearest)}?`;
  }
  return names.length > 0
    ? `The agent has ${quoteList(names)}.`
    : `The agent has no named ${noun}s.`;
}

function newCallId(): string {
  return `call_${crypto.randomUUID().replaceAll('-', '')}`;
}
