import { WAITING_LINE_ARGUMENT } from '../../compose/argument-schema';
import type { MoveEffect, ResolvedCall, ToolReturned } from './events';
import { withNotice } from './notices';
import {
  inState,
  next,
  updated,
  withCollected,
  withEntry,
  withMessage,
  withVisit,
  type Notice,
  type PendingCall,
  type Run,
} from './run';
import { withAgentLine } from '../replies/speech';
import type { ToolResult } from '../tools/tool-port';
import type { Variables } from '../variables/variables';

const INTERRUPTED: ToolResult = {
  text: 'The call was interrupted before it had a result.',
  successful: false,
  source: 'not-run',
};

/** Puts the agent's words and calls in the history, and carries the calls out. */
export function makeCalls(
  before: Run,
  text: string,
  calls: readonly ResolvedCall[],
  isWalked = false,
): Run {
  const heard = [text, ...calls.map((call) => call.waitingLine ?? '')].filter(Boolean).join(' ');
  const made = calls.map(({ call }) => call);
  const run = withMessage(before, { role: 'assistant', text: heard, calls: made });
  if (calls.length === 0) {
    return run;
  }
  const origin = { event: run.eventCount, state: run.state, previousState: run.previousState };
  const pending = calls.map((call) => ({ ...call, origin, isWalked }));
  return settleCalls(updated(withVisit(run, { owesLine: true }), { owesReply: false, pending }));
}

/** Carries out the pending calls in order, up to one whose result must come from outside. */
function settleCalls(before: Run): Run {
  let run = before;
  for (const call of before.pending) {
    run = announce(run, call);
    const settled = carryOut(run, call);
    if (!settled) {
      return run;
    }
    run = settled;
  }
  return withEnding(run);
}

export function markSent(run: Run, host: string): Run {
  const [call, ...later] = run.pending;
  if (!call) {
    return run;
  }
  const unconfirmed = [...new Set([...run.unconfirmed, call.name])];
  return updated(run, { pending: [{ ...call, sentTo: host }, ...later], unconfirmed });
}

export function takeResult(run: Run, returned: ToolReturned): Run {
  const { result, variables, jsonProblem, placeholders } = returned;
  const work = next(run);
  if (work.kind !== 'tool') {
    return run;
  }
  const { speaksAfter, handsOver } = work.effect;
  const { name, origin, sentTo } = work.call;
  let answered = withOutcome(answer(run, work.call, result, variables), work.call, result);
  const place = { event: origin.event, state: origin.state };
  if (placeholders) {
    answered = withNotice(answered, { about: 'placeholder-sent', tool: name, placeholders }, place);
  }
  if (jsonProblem !== undefined) {
    const notice = { about: 'broken-json', tool: name, problem: jsonProblem } as const;
    answered = withNotice(answered, notice, place);
  }
  const settled = settleCalls({
    ...answered,
    unconfirmed: run.unconfirmed.filter((tool) => tool !== name || sentTo === undefined),
    owesReply: run.owesReply || speaksAfter || handsOver,
    ended: handsOver && result.successful ? 'hand-over' : run.ended,
  });
  const isDeadAir = next(settled).kind === 'caller' && !settled.hasAnswered;
  return isDeadAir ? withNotice(settled, { about: 'dead-air', tool: name }, place) : settled;
}

/** Endpoints refuse a history in which a call has no result, so even these get one. */
export function abandonCalls(run: Run): Run {
  if (run.pending.length === 0) {
    return run;
  }
  return withEnding(run.pending.reduce((each, call) => answer(each, call, cutOff(call)), run));
}

function cutOff({ sentTo }: PendingCall): ToolResult {
  if (sentTo === undefined) {
    return INTERRUPTED;
  }
  const text = `The request was sent to ${sentTo}, but was interrupted before it had a result. It may have taken effect.`;
  return { text, successful: false, source: 'unknown' };
}

function announce(run: Run, call: PendingCall): Run {
  const { waitingLine, missing = [], unlisted = [], name, origin, isWalked } = call;
  const place = { event: origin.event, state: origin.state };
  // The waiting line is asked of a model. A person need not word one.
  const names = missing.filter((each) => !isWalked || each !== WAITING_LINE_ARGUMENT);
  const notices = unlisted.map((each): Notice => ({
    about: 'unlisted-value',
    tool: name,
    ...each,
  }));
  if (names.length > 0) {
    notices.unshift({ about: 'missing-arguments', tool: name, names, isWalked });
  }
  const flagged = notices.reduce((each, notice) => withNotice(each, notice, place), run);
  return waitingLine
    ? withAgentLine(flagged, { text: waitingLine, source: 'waiting-line' }, place)
    : flagged;
}

function carryOut(run: Run, call: PendingCall): Run | undefined {
  const { effect } = call;
  const replying = updated(run, { owesReply: true });
  switch (effect.kind) {
    case 'move': {
      const { destination, variables } = effect;
      const result = done(`Moved to ${destination}.`);
      return inState(answer(replying, call, result, variables, effect), destination);
    }
    case 'extract': {
      // The platform logs a node's extraction with the values as its result.
      const result = done(call.byNode ? JSON.stringify(effect.variables) : 'Saved.');
      return withOutcome(answer(replying, call, result, effect.variables), call, result);
    }
    case 'end':
      return { ...answer(run, call, done('The call has ended.')), ended: 'hang-up' };
    case 'refuse':
      return answer(replying, call, {
        text: `Error: ${effect.reason}`,
        successful: false,
        source: 'runtime',
      });
    case 'run':
      return undefined;
  }
}

function done(text: string): ToolResult {
  return { text, successful: true, source: 'runtime' };
}

/** Gives the first pending call its result. */
function answer(
  run: Run,
  { call, name, origin, byNode }: PendingCall,
  result: ToolResult,
  variables: Variables = {},
  move?: MoveEffect,
): Run {
  const settled = { callId: call.id, name, arguments: call.arguments, result, variables };
  const shown = withEntry(
    run,
    move
      ? { kind: 'move', to: move.destination, exit: move.exit, ...settled }
      : { kind: 'tool', ...settled },
    { event: origin.event, state: origin.state },
  );
  const told = withMessage(shown, { role: 'tool', callId: call.id, text: result.text });
  const rest = { ...told, pending: run.pending.slice(1) };
  return byNode?.waits === false
    ? withVisit(rest, { withheld: variables })
    : withCollected(rest, variables);
}

/** A call that was cut off does not come here, so its node will make it again. */
function withOutcome(run: Run, { byNode }: PendingCall, { successful }: ToolResult): Run {
  return byNode ? withVisit(run, { outcome: successful ? 'success' : 'failure' }) : run;
}

function withEnding(run: Run): Run {
  return run.ended ? withNotice(updated(run, { owesReply: false }), { about: run.ended }) : run;
}
