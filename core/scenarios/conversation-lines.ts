import type { Agent } from '../model/agent';
import { reasonsFor } from '../runtime/log/describe-why';
import type { RunEvent } from '../runtime/log/events';
import type { Entry } from '../runtime/log/run';
import { runOf } from '../runtime/log/step';
import { counted, shorten } from '../syntax/wording';
import { describeStage } from '../testfiles/agent-names';
import { MAX_SHOWN } from './evidence';
import type { Failure } from './result';

const MAX_LINES = 40;

/** What was said and done, and why a flow moved. A line may hold any character. */
export function conversationLines(
  agent: Agent,
  events: readonly RunEvent[],
  maxResultLength = Infinity,
): string[] {
  const { entries, nodes } = runOf(events);
  return entries.flatMap((entry) => [
    ...[lineOf(entry, agent, maxResultLength)].flat(),
    ...reasonsFor(entry, nodes).map((reason) => `  ${reason}`),
  ]);
}

/** The conversation up to the last of these failures, under a heading. Nothing if it had not begun. */
export function linesUpTo(
  failures: readonly Pick<Failure, 'event'>[],
  agent: Agent,
  events: readonly RunEvent[],
): string[] {
  const last = Math.max(-1, ...failures.map(({ event = -1 }) => event));
  const lines = conversationLines(agent, events.slice(0, last + 1), MAX_SHOWN);
  const cut = lines.length - MAX_LINES;
  const shown = cut > 1 ? [`(${counted(cut, 'earlier line')})`, ...lines.slice(cut)] : lines;
  return shown.length > 0 ? ['Conversation:', ...shown.map((line) => `  ${line}`)] : [];
}

function lineOf(entry: Entry, agent: Agent, maxResultLength: number): string | [] {
  switch (entry.kind) {
    case 'caller':
      return `Caller: ${entry.text}`;
    case 'agent':
      return `Agent: ${entry.text}`;
    case 'move':
      return `→ ${describeStage(agent, entry.to)}`;
    case 'tool':
      return `${entry.name} ${entry.arguments}: ${shorten(entry.result.text, maxResultLength)}`;
    default:
      return [];
  }
}
