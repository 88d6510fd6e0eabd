import type { StageId } from '../../model/agent';
import type { FileChanged, RunEvent, Started } from './events';
import { withGoneNodes } from './node-names';
import { takeDecision } from './node-steps';
import { withNotice } from './notices';
import { inState, updated, withEntry, withMessage, withVisit, type Run } from './run';
import { abandonCalls, markSent, takeResult } from './settle-calls';
import { withAgentLine } from '../replies/speech';
import { takeReply } from './take-reply';
import { ARRIVAL, NO_TRAIL, renamedTrail } from './visit';

const NOT_STARTED: Run = {
  eventCount: 0,
  callId: '',
  startedAt: 0,
  file: { revision: '', states: [] },
  route: [],
  visit: ARRIVAL,
  trail: NO_TRAIL,
  variables: {},
  collected: {},
  turn: 0,
  entries: [],
  messages: [],
  pending: [],
  unfilled: [],
  unconfirmed: [],
  owesReply: false,
  hasAnswered: false,
  steps: 0,
};

/** What `step` makes of all the events, without copying the history once for each. */
export function runOf(events: readonly RunEvent[]): Run {
  const steps: Run[] = [];
  for (const event of events) {
    // Only a rename changes what is already in the history.
    const isRename = event.type === 'file-changed';
    const before = isRename ? joined(steps.splice(0)) : withoutHistory(steps.at(-1) ?? NOT_STARTED);
    steps.push(step(before, event));
  }
  return joined(steps);
}

/** One run of several in a row, of which each began `withoutHistory`. */
export function joined(steps: readonly Run[]): Run {
  return {
    ...(steps.at(-1) ?? NOT_STARTED),
    entries: steps.flatMap(({ entries }) => entries),
    messages: steps.flatMap(({ messages }) => messages),
    route: steps.flatMap(({ route }) => route),
  };
}

/** A run that can take further steps, at a cost that does not grow with its length. */
export function withoutHistory(run: Run): Run {
  return updated(run, { entries: [], messages: [], route: [] });
}

/** The run after one more event. It performs nothing and reads nothing but the event. */
export function step(run: Run, event: RunEvent): Run {
  return updated(apply(run, event), { eventCount: run.eventCount + 1 });
}

function apply(run: Run, event: RunEvent): Run {
  switch (event.type) {
    case 'started':
      return start(event);
    case 'caller-said':
      return hearCaller(
        updated(abandonCalls(run), { ownTime: event.at ?? run.ownTime }),
        event.text,
      );
    case 'model-replied':
      return takeReply(abandonCalls(run), event);
    case 'moved':
    case 'agent-said':
    case 'node-called':
    case 'node-passed':
    case 'stayed':
      return takeDecision(run, event);
    case 'tool-sent':
      return markSent(run, event.host);
    case 'rewound':
      return updated(run, { unconfirmed: event.unconfirmed });
    case 'tool-returned':
      return takeResult(run, event);
    case 'variables-set':
      return setVariables(run, event.values);
    case 'state-set': {
      const about = event.cause === 'chosen' ? 'state-chosen' : 'state-missing';
      const moved = inState(
        withNotice(run, { about, from: run.state, to: event.state }),
        event.state,
      );
      // A node acts as soon as the call arrives, where a state waits for the caller.
      return run.nodes && !run.ended ? afresh(moved) : moved;
    }
    case 'file-changed':
      return changeFile(run, event);
    case 'failed': {
      const { cause, message, partialText } = event;
      const failed = withEntry(abandonCalls(run), { kind: 'failure', cause, message, partialText });
      return { ...failed, owesReply: false, failure: event };
    }
    case 'retried':
      return run.failure ? afresh(run) : run;
  }
}

function start(started: Started): Run {
  const { at, hasOwnClock, callId, file, state, inputs, firstSpeaker, opening } = started;
  const begun = {
    ...NOT_STARTED,
    startedAt: at,
    ownTime: hasOwnClock ? at : undefined,
    callId,
    file,
    nodes: file.nodes,
    variables: inputs,
  };
  const run = inState(begun, state);
  if (opening === undefined) {
    return updated(run, { owesReply: firstSpeaker === 'agent' });
  }
  const opened = withAgentLine(run, { text: opening, source: 'opening' });
  return withMessage(opened, { role: 'assistant', text: opening, calls: [] });
}

function hearCaller(run: Run, text: string): Run {
  const heard = withVisit(run, { caller: 'waiting', owesLine: true, isJudged: false });
  const turn = updated(afresh(heard), { turn: run.turn + 1, hasAnswered: false });
  return withMessage(withEntry(turn, { kind: 'caller', text }), { role: 'user', text });
}

/** The limits on one turn count from here. */
function afresh(run: Run): Run {
  return updated(run, {
    steps: 0,
    trail: { ...run.trail, chain: [] },
    owesReply: true,
    failure: undefined,
  });
}

function setVariables(run: Run, values: Readonly<Record<string, string | null>>): Run {
  const entries = Object.entries({ ...run.variables, ...values });
  const variables = Object.fromEntries(
    entries.filter((entry): entry is [string, string] => entry[1] !== null),
  );
  return withNotice(updated(run, { variables }), {
    about: 'variables-set',
    names: Object.keys(values),
  });
}

function changeFile(run: Run, { file, renamed }: FileChanged): Run {
  const newNames = new Map(renamed.map(({ from, to }) => [from, to]));
  const rename = (state: StageId): StageId => newNames.get(state) ?? state;
  const visited = new Set(run.route);
  const changed = updated(run, {
    file,
    state: run.state && rename(run.state),
    previousState: run.previousState && rename(run.previousState),
    route: run.route.map(rename),
    nodes: withGoneNodes(file.nodes, run.nodes),
    trail: renamedTrail(run.trail, rename),
  });
  return withNotice(changed, {
    about: 'file-changed',
    renamed: renamed.filter(({ from }) => visited.has(from)),
  });
}
