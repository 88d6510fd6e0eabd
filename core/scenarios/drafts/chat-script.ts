import type { ModelReplied, RunEvent, Started } from '../../runtime/log/events';
import { runOf } from '../../runtime/log/step';
import type { Refusal } from '../../syntax/refusal';
import { quote, quoteList } from '../../syntax/wording';
import { withLatestNames } from './latest-names';
import { withoutUnansweredCalls } from './unanswered-calls';

/** What the two sides of a chat did, without the stops, retries and edits in between. */
export interface ChatScript {
  /** The events that the script was made from. */
  readonly events: readonly RunEvent[];
  readonly start: Pick<Started, 'at' | 'callId' | 'state' | 'inputs'>;
  /** The first one has no line from the caller: it is how the agent opens. */
  readonly turns: readonly ScriptTurn[];
  /** What was left out. */
  readonly notes: readonly string[];
}

export interface ScriptTurn {
  readonly user: string;
  readonly replies: readonly ModelReplied[];
}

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
    ({ type }) => type === 'caller-said' || type === 'model-replied',
  );
  const reason = whyNotRepeatable(events.slice(firstLine));
  if (reason) {
    return { reason };
  }
  // What was set by hand before anyone spoke might as well have been given at the start.
  const { state, variables } = runOf(events.slice(0, firstLine));
  const start = { at: started.at, callId: started.callId, state, inputs: variables };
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

/** Up to the last reply whose tools all have their results. */
function answeredPart(events: readonly RunEvent[]): readonly RunEvent[] {
  const last = events.findLastIndex(
    ({ type }) => type === 'model-replied' || type === 'tool-returned',
  );
  const part = events.slice(0, last + 1);
  const [waiting] = runOf(part).pending;
  return waiting ? answeredPart(part.slice(0, waiting.origin.event)) : part;
}

function whyNotRepeatable(events: readonly RunEvent[]): string | undefined {
  for (const event of events) {
    if (event.type === 'variables-set') {
      const names = quoteList(Object.keys(event.values));
      return `You edited ${names} during the call, and a test can give variables only at its start. Rewind to before the edit, or give the value in a new chat.`;
    }
    if (event.type === 'state-set') {
      return event.cause === 'chosen'
        ? 'You chose a state by hand during the call, and a test moves only along edges. Rewind to before that, or start a new chat in that state.'
        : 'The state that the call was in has left the file. Restart the chat, then save it.';
    }
  }
  return undefined;
}

/** Lines of the caller that got no reply in between, as in a real call, make one turn. */
function turnsOf(events: readonly RunEvent[]): ScriptTurn[] {
  let turn = { user: '', replies: [] as ModelReplied[] };
  const turns = [turn];
  for (const event of events) {
    if (event.type === 'model-replied') {
      turn.replies.push(event);
    } else if (event.type === 'caller-said' && turn.user !== '' && turn.replies.length === 0) {
      turn.user += ` ${event.text}`;
    } else if (event.type === 'caller-said') {
      turn = { user: event.text, replies: [] };
      turns.push(turn);
    }
  }
  return turns;
}
