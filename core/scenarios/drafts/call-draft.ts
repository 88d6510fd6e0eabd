import { knownNames } from '../../features/tests/known-names';
import type { Agent } from '../../model/agent';
import { isSystemVariable } from '../../model/system-variables';
import { templatesOf } from '../../model/templates';
import type { RunEvent } from '../../runtime/log/events';
import { runOf } from '../../runtime/log/step';
import type { Refusal } from '../../syntax/refusal';
import { counted, listed, quoteList } from '../../syntax/wording';
import { EXPECT_KEYS, TEST_KEYS } from '../../testfiles/keys';
import { draftFromChat, type ChatDraft } from './chat-draft';
import { withStandIns, type Replaced } from './privacy/stand-ins';
import { isUnrepeatable } from './unrepeatable';

export interface CallDraft extends ChatDraft {
  /** What was replaced, and what is left for the person to look for. */
  readonly privacy: string;
}

const NOUNS: Readonly<Record<keyof Replaced, [one: string, many?: string]>> = {
  phones: ['phone number'],
  addresses: ['e-mail address', 'e-mail addresses'],
  recordings: ['link to a recording', 'links to recordings'],
  tokens: ['access token'],
};

const NO_ROUTE = 'The log shows no moves or tool calls.';
const READ_THE_REST =
  "Read the rest of the test and its recording before you commit them: names, street addresses and all else that was said are saved as they are, with the call's id.";

/** A scenario that repeats a real call as far as today's file can, with stand-ins for what is private. */
export async function draftFromCall(
  agent: Agent,
  call: readonly RunEvent[],
): Promise<CallDraft | Refusal> {
  const lacksRoute = call.some((event) => event.type === 'started' && event.lacksRoute);
  // This joins what a log has in pieces, such as a number that the caller gave in two breaths.
  const real = await longestDraft(agent, call);
  if ('reason' in real) {
    return lacksRoute ? { reason: `${NO_ROUTE} ${real.reason}` } : real;
  }
  // A value that an equation names is in the repository already, and the route depends on it.
  const operands = templatesOf(agent).flatMap(({ equation, string }) =>
    equation ? string.value : [],
  );
  const { events, replaced } = withStandIns(real.events, operands);
  const { kept, unread } = withoutUnreadInputs(agent, events);
  const draft = await draftFromChat(agent, kept);
  if ('reason' in draft) {
    const fact = isUnrepeatable(draft) ? draft.fact : draft.reason;
    return {
      reason: `The call goes otherwise once its phone numbers and e-mail addresses are replaced, so it was not saved. ${fact}`,
    };
  }
  const ending = { [EXPECT_KEYS.ended]: runOf(draft.events).ended !== undefined };
  const notes = [
    ...real.notes,
    unread.length > 0 && `Left out ${quoteList(unread)}, which the agent does not read.`,
    lacksRoute && `${NO_ROUTE} Add what the test should expect.`,
  ];
  return {
    ...draft,
    fields: lacksRoute ? { ...draft.fields, [TEST_KEYS.expect]: ending } : draft.fields,
    notes: notes.filter((note) => note !== false),
    privacy: `${describeReplaced(replaced)} ${READ_THE_REST}`,
  };
}

/** The calls most worth a test are those that today's file no longer follows to their end. */
async function longestDraft(agent: Agent, call: readonly RunEvent[]): Promise<ChatDraft | Refusal> {
  const whole = await draftFromChat(agent, call);
  if (!isUnrepeatable(whole)) {
    return whole;
  }
  const turnEnds = call
    .flatMap(({ type }, index) => (type === 'caller-said' ? index : []))
    .slice(1);
  let longest: ChatDraft | undefined;
  let { fact } = whole;
  let [low, high] = [0, turnEnds.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const part = await draftFromChat(agent, call.slice(0, turnEnds[middle]));
    if (isUnrepeatable(part)) {
      [high, fact] = [middle, part.fact];
    } else {
      [low, longest] = [middle + 1, 'reason' in part ? longest : part];
    }
  }
  if (!longest) {
    return { reason: `${fact} That leaves no whole turn for a test.` };
  }
  return { ...longest, notes: [`${fact} The test ends before that turn.`, ...longest.notes] };
}

/** They are the caller's data for nothing, and `check` would take them for slips. */
function withoutUnreadInputs(agent: Agent, events: readonly RunEvent[]) {
  const known = knownNames(agent, undefined).variable;
  const isRead = (name: string): boolean => known.has(name) || isSystemVariable(name);
  const unread: string[] = [];
  const kept = events.map((event) => {
    if (event.type !== 'started') {
      return event;
    }
    const given = Object.entries(event.inputs);
    unread.push(...given.map(([name]) => name).filter((name) => !isRead(name)));
    return { ...event, inputs: Object.fromEntries(given.filter(([name]) => isRead(name))) };
  });
  return { kept, unread };
}

function describeReplaced(replaced: Replaced): string {
  const kinds = (Object.keys(NOUNS) as (keyof Replaced)[]).filter((kind) => replaced[kind] > 0);
  return kinds.length > 0
    ? `Stand-ins replace ${listed(kinds.map((kind) => counted(replaced[kind], ...NOUNS[kind])))}.`
    : 'No phone number or e-mail address was found to replace.';
}
