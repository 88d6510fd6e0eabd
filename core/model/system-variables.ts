import { foldName } from '../syntax/nearest-name';
/** The variables that the platform sets itself (docs.retellai.com/build/dynamic-variables). */
export const SYSTEM_VARIABLES: ReadonlyMap<string, string> = new Map([
  ['current_agent_state', 'The name of the state that the call is in.'],
  ['previous_agent_state', 'The name of the state before this one. Set after the first move.'],
  ['current_time', "The date and time in the agent's time zone."],
  ['current_hour', "The hour as a fraction, such as 3.5, in the agent's time zone."],
  ['current_calendar', "Today and the next 13 days, one to a line, in the agent's time zone."],
  ['current_time_ms', 'Milliseconds since 1970.'],
  ['system_timezone', "The agent's time zone."],
  ['session_type', 'voice or chat.'],
  ['session_duration', 'How long the call has lasted, in words.'],
  ['session_duration_ms', 'How long the call has lasted, in milliseconds.'],
  ['direction', 'inbound or outbound. Phone calls only.'],
  ['user_number', "The caller's number. Phone calls only."],
  ['agent_number', "The agent's number. Phone calls only."],
  ['call_id', 'The id of the call.'],
  ['call_type', 'web_call or phone_call.'],
  ['chat_id', 'The id of the chat. Chats only.'],
  ['current_node', 'The current node. Conversation flows only.'],
  ['previous_node', 'The node before this one. Conversation flows only.'],
]);

/** By system variable, the names that people guess for it. */
const GUESSED_NAMES: Readonly<Record<string, string>> = {
  user_number:
    'caller_phone caller_number caller_phone_number caller_id from_number user_phone user_phone_number',
  agent_number: 'to_number called_number agent_phone agent_phone_number',
  direction: 'call_direction',
  current_time: 'current_date current_datetime current_date_time',
};

/** The system variable that someone who writes this name is probably after. */
export function systemVariableMeantBy(name: string): string | undefined {
  const guesses = Object.entries(GUESSED_NAMES);
  return guesses.find(([, names]) => names.split(' ').map(foldName).includes(foldName(name)))?.[0];
}

/** Set by the platform only when the caller's number matches a stored contact. */
export const CONTACT_VARIABLES: readonly string[] = ['first_name', 'last_name', 'do_not_call'];

/** These also come with a time zone after an underscore: `current_time_Europe/Oslo`. */
export const ZONED_VARIABLES = ['current_time', 'current_hour', 'current_calendar'] as const;

/** Names that people give to their own inputs, and that only start like those. */
const OWN_NAME =
  /^current_[a-z]+_(?:zone|slots?|format|range|frame|stamp|period|window|of_day|id|name|url|link)$/;

export const DEFAULT_TIME_ZONE = 'America/Los_Angeles';

export interface ZonedVariable {
  readonly base: (typeof ZONED_VARIABLES)[number];
  /** As written: it may be no time zone. */
  readonly zone: string;
}

export function splitZonedVariable(name: string): ZonedVariable | undefined {
  const base = ZONED_VARIABLES.find((each) => name.startsWith(`${each}_`));
  return base && !SYSTEM_VARIABLES.has(name) && !OWN_NAME.test(name)
    ? { base, zone: name.slice(base.length + 1) }
    : undefined;
}

export function isSystemVariable(name: string): boolean {
  return SYSTEM_VARIABLES.has(name) || splitZonedVariable(name) !== undefined;
}

export function changesWithTime(name: string): boolean {
  return isSystemVariable(name) && /^(session_duration|current_(time|hour))/.test(name);
}

export function isTimeZone(zone: string): boolean {
  try {
    new Intl.DateTimeFormat('en-US', { timeZone: zone });
    return true;
  } catch {
    return false;
  }
}
