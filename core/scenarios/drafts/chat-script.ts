import type { ModelReplied, RunEvent, Started } from '../../runtime/log/events';
import { next } from '../../runtime/log/run';
import { runOf } from '../../runtime/log/step';
import type { Refusal } from '../../syntax/refusal';
import { quote, quoteList } from '../../syntax/wording';
import { withLatestNames } from './latest-names';
import { withoutUnansweredCalls } from './unanswered-calls';

/** What the two sides of a chat did, without the stops, retries and edits in between. */
export interface ChatScript {
  /** The events that the script was made from. */
  readonly events: readonly RunEvent[];
  readonly start: Pick<Started, 'at' | 'hasOwnClock' | 'callId' | 'state' | 'inputs'>;
  /** The first one has no line from the caller: it is how the agent opens. */
  readonly turns: readonly ScriptTurn[];
  /** What was left out. */
  readonly notes: readonly string[];
}

export interface ScriptTurn {
  readonly user: string;
  /** The turn of the original call in which the agent answered. */
  readonly number: number;
  readonly replies: readonly ModelReplied[];
}

const AGENTS_EVENTS = new Set<RunEvent['type']>([
  'model-replied',
  'tool-returned',
  'moved',
  'agent-said',
  'node-called',
  'node-passed',
  'stayed',
]);

export function scriptOf(all: readonly RunEvent[]): ChatScript | Refusal {
  const { events: kept, cutAt } = withoutUnansweredCalls(answeredPart(withLatestNames(all)));
  const events = answeredPart(kept);
  const lack =
    cutAt && `${quote(cutAt)} was skipped or stopped, so a test has no result to give it.`;
  const [started] = events;
  if (started?.type !== 'started') {
    return {
      reason: lack
        ? `${lack} Redo that reply and give it one, then save.`
        : 'The agent has not replied yet, so there is nothing to test.',
    };
  }
  const firstLine = events.findIndex(
    (event) => event.type === 'caller-said' || isAgentsDoing(event),
  );
  const reason = whyNotRepeatable(events.slice(firstLine), started.file.nodes ? 'node' : 'state');
  if (reason) {
    return { reason };
  }
  // What was set by hand before anyone spoke might as well have been given at the start.
  const { state, variables } = runOf(events.slice(0, firstLine));
  const { at, hasOwnClock, callId } = started;
  const start = { at, hasOwnClock, callId, state, inputs: variables };
  const notes: string[] = [];
  if (lack) {
    notes.push(`${lack} The test ends before that turn.`);
  } else if (callerLines(all) > callerLines(events)) {
    notes.push("The caller's last words had no reply, and were left out.");
  }
  return { events, start, turns: turnsOf(events), notes };
}

function callerLines(events: readonly RunEvent[]): number {
  return events.filter(({ type }) => type === 'caller-said').length;
}

function isAgentsDoing({ type }: RunEvent): boolean {
  return AGENTS_EVENTS.has(type);
}

/** Up to the last reply whose tools all have their results, or a flow's last whole turn. */
function answeredPart(events: readonly RunEvent[]): readonly RunEvent[] {
  const part = events.slice(0, events.findLastIndex(isAgentsDoing) + 1);
  const run = runOf(part);
  const [waiting] = run.pending;
  if (waiting) {
    return answeredPart(part.slice(0, waiting.origin.event));
  }
  // A test would go on through the flow from where the turn was cut short.
  const isRealCall = part.some((event) => event.type === 'moved' && event.why.cause === 'logged');
  if (run.nodes && !isRealCall && next(run).kind === 'reply') {
    const turnStart = part.findLastIndex(({ type }) => type === 'caller-said');
    return answeredPart(part.slice(0, Math.max(turnStart, 0)));
  }
  return part;
}

function whyNotRepeatable(events: readonly RunEvent[], noun: string): string | undefined {
  for (const event of events) {
    if (event.type === 'variables-set') {
      const names = quoteList(Object.keys(event.values));
      return `You edited ${names} during the call, and a test can give variables only at its start. Rewind to before the edit, or give the value in a new chat.`;
    }
    if (event.type === 'state-set') {
      return event.cause === 'chosen'
        ? `You chose a ${noun} by hand during the call, and a test moves only along edges. Rewind to before that, or start a new chat in that ${noun}.`
        : `The ${noun} that the call was in has left the file. Restart the chat, then save it.`;
    }
  }
  return undefined;
}

/** Lines of the caller that got no reply in between, as in a real call, make one turn. */
function turnsOf(events: readonly RunEvent[]): ScriptTurn[] {
  let turn = { user: '', number: 0, replies: [] as ModelReplied[] };
  let isAnswered = false;
  const turns = [turn];
  for (const event of events) {
    if (event.type === 'model-replied') {
      turn.replies.push(event);
    } else if (event.type === 'caller-said' && turn.user !== '' && !isAnswered) {
      turn.user += ` ${event.text}`;
      turn.number++;
    } else if (event.type === 'caller-said') {
      turn = { user: event.text, number: turn.number + 1, replies: [] };
      isAnswered = false;
      turns.push(turn);
    }
    isAnswered ||= event.type !== 'tool-returned' && isAgentsDoing(event);
  }
  return turns;
}
