import type { StageId } from '../../model/agent';
import type { FileChanged, ModelReplied, RunEvent, Started } from './events';
import type { ModelMessage } from '../replies/model-port';
import { withNotice } from './notices';
import { inState, withEntry, withMessage, type Entry, type Run } from './run';
import { abandonCalls, markSent, settleCalls, takeResult } from './settle-calls';
import { isSilence, withAgentLine } from '../replies/speech';
import { WALKER } from '../replies/walker';

const NOT_STARTED: Run = {
  eventCount: 0,
  callId: '',
  startedAt: 0,
  file: { revision: '', states: [] },
  route: [],
  variables: {},
  collected: {},
  turn: 0,
  entries: [],
  messages: [],
  pending: [],
  unfilled: [],
  unconfirmed: [],
  owesReply: false,
  steps: 0,
};

/** What `step` makes of all the events, without copying the history once for each. */
export function runOf(events: readonly RunEvent[]): Run {
  const entries: (readonly Entry[])[] = [];
  const messages: (readonly ModelMessage[])[] = [];
  let route: (readonly StageId[])[] = [];
  let run = NOT_STARTED;
  for (const event of events) {
    // Only a rename changes what is already in the route.
    if (event.type === 'file-changed') {
      run = step({ ...withoutHistory(run), route: route.flat() }, event);
      route = [];
    } else {
      run = step(withoutHistory(run), event);
    }
    entries.push(run.entries);
    messages.push(run.messages);
    route.push(run.route);
  }
  return { ...run, entries: entries.flat(), messages: messages.flat(), route: route.flat() };
}

/** A run that can take further steps, at a cost that does not grow with its length. */
export function withoutHistory(run: Run): Run {
  return { ...run, entries: [], messages: [], route: [] };
}

/** The run after one more event. It performs nothing and reads nothing but the event. */
export function step(run: Run, event: RunEvent): Run {
  return { ...apply(run, event), eventCount: run.eventCount + 1 };
}

function apply(run: Run, event: RunEvent): Run {
  switch (event.type) {
    case 'started':
      return start(event);
    case 'caller-said':
      return hearCaller(abandonCalls(run), event.text);
    case 'model-replied':
      return takeReply(abandonCalls(run), event);
    case 'tool-sent':
      return markSent(run, event.host);
    case 'rewound':
      return { ...run, unconfirmed: event.unconfirmed };
    case 'tool-returned':
      return takeResult(run, event);
    case 'variables-set':
      return setVariables(run, event.values);
    case 'state-set': {
      const about = event.cause === 'chosen' ? 'state-chosen' : 'state-missing';
      return inState(withNotice(run, { about, from: run.state, to: event.state }), event.state);
    }
    case 'file-changed':
      return changeFile(run, event);
    case 'failed': {
      const { cause, message, partialText } = event;
      const failed = withEntry(abandonCalls(run), { kind: 'failure', cause, message, partialText });
      return { ...failed, owesReply: false, failure: event };
    }
    case 'retried':
      return run.failure ? { ...run, failure: undefined, owesReply: true, steps: 0 } : run;
  }
}

function start({ at, callId, file, state, inputs, firstSpeaker, opening }: Started): Run {
  const run = inState({ ...NOT_STARTED, startedAt: at, callId, file, variables: inputs }, state);
  if (opening === undefined) {
    return { ...run, owesReply: firstSpeaker === 'agent' };
  }
  const opened = withAgentLine(run, { text: opening, source: 'opening' });
  return withMessage(opened, { role: 'assistant', text: opening, calls: [] });
}

function hearCaller(run: Run, text: string): Run {
  const turn = { ...run, turn: run.turn + 1, steps: 0, owesReply: true, failure: undefined };
  return withMessage(withEntry(turn, { kind: 'caller', text }), { role: 'user', text });
}

function takeReply(before: Run, reply: ModelReplied): Run {
  const { text, calls, exchange } = reply;
  let run: Run = { ...before, steps: before.steps + 1, owesReply: false, failure: undefined };
  run = flagUnfilled(run, exchange?.unfilled ?? []);
  run = speak(run, reply);
  for (const note of exchange?.notes ?? []) {
    run = withNotice(run, { about: 'model', note });
  }
  // Some endpoints refuse a history that holds an empty message.
  if (text.trim() === '' && calls.length === 0) {
    return withNotice(run, { about: 'empty-reply' });
  }
  const heard = [text, ...calls.map((call) => call.waitingLine ?? '')].filter(Boolean).join(' ');
  run = withMessage(run, { role: 'assistant', text: heard, calls: calls.map(({ call }) => call) });
  if (calls.length === 0) {
    return run;
  }
  const origin = { event: run.eventCount, state: run.state, previousState: run.previousState };
  const isWalked = exchange?.model === WALKER;
  return settleCalls({ ...run, pending: calls.map((call) => ({ ...call, origin, isWalked })) });
}

function speak(run: Run, { text }: ModelReplied): Run {
  if (isSilence(text)) {
    return withNotice(run, { about: 'silence' });
  }
  return text.trim() === '' ? run : withAgentLine(run, { text, source: 'model' });
}

/** Each name is flagged once. The exchange of every reply still lists all of its own. */
function flagUnfilled(run: Run, unfilled: readonly string[]): Run {
  const flagged = new Set(run.unfilled);
  const names = unfilled.filter((name) => !flagged.has(name));
  return names.length > 0
    ? withNotice({ ...run, unfilled: [...flagged, ...names] }, { about: 'unfilled', names })
    : run;
}

function setVariables(run: Run, values: Readonly<Record<string, string | null>>): Run {
  const entries = Object.entries({ ...run.variables, ...values });
  const variables = Object.fromEntries(
    entries.filter((entry): entry is [string, string] => entry[1] !== null),
  );
  return withNotice({ ...run, variables }, { about: 'variables-set', names: Object.keys(values) });
}

function changeFile(run: Run, { file, renamed }: FileChanged): Run {
  const newNames = new Map(renamed.map(({ from, to }) => [from, to]));
  const rename = (state: StageId): StageId => newNames.get(state) ?? state;
  const visited = new Set(run.route);
  const changed = {
    ...run,
    file,
    state: run.state && rename(run.state),
    previousState: run.previousState && rename(run.previousState),
    route: run.route.map(rename),
  };
  return withNotice(changed, {
    about: 'file-changed',
    renamed: renamed.filter(({ from }) => visited.has(from)),
  });
}
