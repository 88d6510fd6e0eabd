import type { Agent, StageId } from '../../model/agent';
import { stageById } from '../../model/stages';
import { DEFAULT_TIME_ZONE, isTimeZone } from '../../model/system-variables';
import { writeJson } from '../../syntax/exact-json';
import type { JsonRecord, JsonValue } from '../../syntax/json-node';
import type { VariableLookup } from '../../syntax/placeholders';
import { describeDuration, timeVariable } from './time-variables';

export type Variables = Readonly<Record<string, string>>;

/** Gives the time in milliseconds since 1970. */
export type Clock = () => number;

/** As much of a run as decides what its variables hold. */
interface Scope {
  readonly variables: Variables;
  readonly state?: StageId;
  readonly previousState?: StageId;
  readonly callId: string;
  readonly startedAt: number;
}

/** Every variable that has a value, the system's aside. */
export function currentVariables(agent: Agent, run: Pick<Scope, 'variables'>): Variables {
  return { ...defaultsOf(agent), ...run.variables };
}

/**
 * Looks names up as a call would at the time `now`. A value that was given beats the system's, so
 * that a test can set the time or the caller's number. Only the state's name cannot be overridden.
 */
export function variableLookup(agent: Agent, run: Scope, now: number): VariableLookup {
  const given = new Map(Object.entries(run.variables));
  const defaults = new Map(Object.entries(defaultsOf(agent)));
  const states = placeVariables(agent, run);
  const zones = [given.get('system_timezone'), agent.timeZone];
  const zone = zones.find((each) => each && isTimeZone(each)) ?? DEFAULT_TIME_ZONE;
  const system = sessionVariables(run, now).set('system_timezone', zone);
  const systemValue = (name: string): string | undefined => {
    if (!system.has(name)) {
      system.set(name, timeVariable(name, now, zone));
    }
    return system.get(name);
  };
  return (name) => states.get(name) ?? given.get(name) ?? systemValue(name) ?? defaults.get(name);
}

/** Variables hold text, so other values become JSON. `null` sets nothing. */
export function toVariables(values: JsonRecord): Variables {
  return Object.fromEntries(
    Object.entries(values)
      .filter(([, value]) => value !== null)
      .map(([name, value]) => [name, toText(value)]),
  );
}

/** A string as it is, and any other value as JSON. */
export function toText(value: JsonValue): string {
  return typeof value === 'string' ? value : writeJson(value);
}

function placeVariables(
  agent: Agent,
  { state, previousState }: Scope,
): Map<string, string | undefined> {
  const titleOf = (id: StageId | undefined) => stageById(agent, id)?.title ?? id;
  const name = agent.dialect.kind === 'flow' ? 'node' : 'agent_state';
  return new Map([
    [`current_${name}`, titleOf(state)],
    [`previous_${name}`, titleOf(previousState)],
  ]);
}

function defaultsOf(agent: Agent): Variables {
  return toVariables(
    Object.fromEntries(agent.defaults.map(({ name, value }) => [name.value, value ?? null])),
  );
}

/** A test stands in for a web call, unless its inputs make it a phone call or a chat. */
function sessionVariables(run: Scope, now: number): Map<string, string | undefined> {
  const elapsed = Math.max(0, now - run.startedAt);
  const isPhoneCall = 'user_number' in run.variables || 'agent_number' in run.variables;
  const call = {
    session_type: 'voice',
    call_id: run.callId,
    call_type: isPhoneCall ? 'phone_call' : 'web_call',
    direction: isPhoneCall ? 'inbound' : undefined,
  };
  const chat = { chat_id: run.callId.replace(/^call_/, 'chat_') };
  return new Map(
    Object.entries({
      ...(run.variables.session_type === 'chat' ? chat : call),
      current_time_ms: String(now),
      session_duration: describeDuration(elapsed),
      session_duration_ms: String(elapsed),
    }),
  );
}
