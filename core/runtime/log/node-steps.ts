import { withAgentLine } from '../replies/speech';
import type { DecidedEvent, NodeMove } from './events';
import { withNotice } from './notices';
import { inState, updated, withEntry, withVisit, withWithheld, type Run } from './run';
import { makeCalls } from './settle-calls';
import type { Trail } from './visit';

export function takeDecision(run: Run, event: DecidedEvent): Run {
  switch (event.type) {
    case 'moved':
      return moveNode(run, event);
    case 'agent-said': {
      const { text } = event;
      const said = withSpeech(run);
      return text.trim() === ''
        ? said
        : makeCalls(withAgentLine(said, { text, source: 'static' }), text, []);
    }
    case 'node-called':
      return makeCalls(run, '', [event.call]);
    case 'node-passed': {
      const passed = withVisit(run, { outcome: 'success' });
      return withNotice(passed, { about: 'node-passed', reason: event.reason });
    }
    case 'stayed':
      return stay(run, event);
  }
}

/** The move stays out of the history, where it would invite calls that are not on offer. */
export function moveNode(run: Run, { to, exit, via, why }: NodeMove): Run {
  const shown = withEntry(run, { kind: 'move', to, exit, via, why, variables: {} });
  const moved = {
    ...inState(shown, to),
    trail: trailAfter(run, { to, via }),
    steps: via === 'free' ? run.steps : 0,
    owesReply: true,
  };
  // Coming back to a node does not do its work again.
  if (via === 'back') {
    return withVisit(moved, { outcome: run.trail.waysBack.at(-1)?.outcome });
  }
  return via === 'leave' ? withVisit(moved, { outcome: 'success' }) : moved;
}

/** The agent has spoken, and so answered the caller. */
export function withSpeech(run: Run): Run {
  const caller = run.visit.caller && 'answered';
  return withVisit(run, { hasSpoken: true, owesLine: false, caller });
}

function stay(before: Run, { isStuck, tests }: Extract<DecidedEvent, { type: 'stayed' }>): Run {
  const run = updated(withWithheld(before), { owesReply: false });
  const { state } = run;
  return state !== undefined && (isStuck || tests.length > 0)
    ? withNotice(run, { about: isStuck ? 'stuck' : 'stayed', state, tests })
    : run;
}

function trailAfter(
  { state, visit, trail }: Run,
  { to, via }: Pick<NodeMove, 'to' | 'via'>,
): Trail {
  const { waysBack, jumps, host } = trail;
  const next = { ...trail, moveCount: trail.moveCount + 1, chain: [...trail.chain, to] };
  switch (via) {
    case 'global': {
      const way =
        state === undefined ? [] : [{ global: to, to: state, host, outcome: visit.outcome }];
      const others = jumps.filter((jump) => jump.to !== to);
      return {
        ...next,
        waysBack: [...waysBack, ...way],
        jumps: [...others, { to, at: next.moveCount }],
      };
    }
    case 'back':
      return { ...next, waysBack: waysBack.slice(0, -1), host: waysBack.at(-1)?.host };
    case 'enter':
      return { ...next, host: state };
    case 'leave':
      return next;
    case 'exit':
    case 'free':
      // A global node that leads onward gives up the ways back.
      return waysBack.at(-1)?.global === state ? { ...next, waysBack: [] } : next;
  }
}
