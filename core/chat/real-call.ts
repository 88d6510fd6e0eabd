import type { Agent } from '../model/agent';
import type { CallLog } from '../runtime/transcripts/call-log';
import { variableLookup } from '../runtime/variables/variables';
import { counted } from '../syntax/wording';
import { labelFor } from './earlier-calls';
import type { ChatSession } from './session';

/** Enough to tell one log from another in a list. */
export function describeLog({ items, facts }: CallLog): Record<'label' | 'description', string> {
  const lines = items.flatMap((item) => (item.kind === 'caller' ? item.text : []));
  const silence = items.length > 0 ? 'The caller said nothing' : 'No transcript';
  return {
    label: labelFor(lines[0] ?? silence),
    description: [counted(lines.length, 'turn'), facts.ended].filter(Boolean).join(', '),
  };
}

/** What to know before asking a real call again, or going on from it. */
export function noteOnRealCall(
  agent: Agent | undefined,
  { events: [started], run }: Pick<ChatSession, 'events' | 'run'>,
): string {
  const time = agent && variableLookup(agent, run, run.startedAt)('current_time');
  const clock =
    run.ownTime === undefined
      ? "The log has no start time, so the agent is told today's."
      : `The agent is told the call's own time${time ? `, from ${time}` : ''}.`;
  const lacksRoute = started?.type === 'started' && started.lacksRoute;
  const route = lacksRoute ? ' The log has words only, without moves or tool calls.' : '';
  return `From a real call. ${clock}${route}`;
}
