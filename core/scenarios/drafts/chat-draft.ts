import type { Refusal } from '../../dialects/agent-file';
import type { Agent } from '../../model/agent';
import { firstState } from '../../model/states';
import { templatesOf } from '../../model/templates';
import type { RunEvent } from '../../runtime/events';
import type { Entry, Run } from '../../runtime/run';
import { timeVariable } from '../../runtime/time-variables';
import type { JsonRecord } from '../../syntax/json-node';
import { scanPlaceholders, withNested } from '../../syntax/placeholders';
import { shorten } from '../../syntax/wording';
import { EXPECT_KEYS, TEST_KEYS } from '../../testfiles/keys';
import type { Recording } from '../../testfiles/recording';
import { wasCarriedOut } from '../expectations';
import { recordChat } from '../record-chat';
import { addDrafts, type Addition, type TestFileText } from './add-drafts';
import { mocksOfChat } from './chat-mocks';
import { scriptOf } from './chat-script';
import { withoutEmpty, type Draft } from './draft';
import { restage } from './restage';

export interface ChatDraft extends Draft {
  /** The conversation that the scenario repeats. */
  readonly events: readonly RunEvent[];
  readonly notes: readonly string[];
}

const MAX_NAME_LENGTH = 60;

/** A scenario that expects what happened in a chat, or why the chat cannot be a test. */
export async function draftFromChat(
  agent: Agent,
  chat: readonly RunEvent[],
): Promise<ChatDraft | Refusal> {
  const script = scriptOf(chat);
  if ('reason' in script) {
    return script;
  }
  const conversation = await restage(agent, script);
  if ('reason' in conversation) {
    return conversation;
  }
  const { run, events } = conversation;
  const mocks = mocksOfChat(agent, run);
  if ('reason' in mocks) {
    return mocks;
  }
  const { state, inputs, at } = script.start;
  const [opening = [], ...turns] = entriesByTurn(run);
  const fields = {
    ...withoutEmpty({
      [TEST_KEYS.startingState]: state === firstState(agent)?.name?.value ? undefined : state,
      [TEST_KEYS.clock]: readsTime(agent) ? new Date(at).toISOString() : undefined,
      [TEST_KEYS.variables]: inputs,
      [TEST_KEYS.mocks]: mocks.map((mock) => ({ ...mock })),
    }),
    [TEST_KEYS.turns]: turns.map(turnOf),
    [TEST_KEYS.expect]: withoutEmpty({
      [EXPECT_KEYS.path]: run.route,
      [EXPECT_KEYS.called]: toolsCalledIn(opening),
      [EXPECT_KEYS.ended]: run.ended !== undefined,
    }),
  };
  const isCut = callerLines(chat) > callerLines(script.events);
  const notes = isCut ? ["The caller's last words had no reply, and were left out."] : [];
  const firstLine = script.turns[1]?.user.trim().replace(/\s+/g, ' ') ?? 'opens the call';
  return { name: shorten(firstLine, MAX_NAME_LENGTH), fields, events, notes };
}

/** Adds a chat's scenario to a test file, with a recording on which it has just passed. */
export async function addChatDraft(
  file: TestFileText,
  agent: Agent,
  draft: ChatDraft,
): Promise<(Addition & { readonly recording: Recording }) | Refusal> {
  const addition = addDrafts(file, [draft]);
  if ('reason' in addition) {
    return addition;
  }
  const [scenario] = addition.added;
  const result = scenario && (await recordChat(scenario, agent, draft.events));
  return result?.status === 'passed' && result.recording
    ? { ...addition, recording: result.recording }
    : { reason: `A test would not repeat this chat. ${result?.message ?? ''}` };
}

function entriesByTurn({ entries, turn }: Run): Entry[][] {
  const turns = Array.from({ length: turn + 1 }, (): Entry[] => []);
  entries.forEach((entry) => turns[entry.turn]?.push(entry));
  return turns;
}

/** The agent's words are not expected: no model says the same thing twice. */
function turnOf(entries: readonly Entry[]): JsonRecord {
  const stored = entries.flatMap((entry) =>
    'variables' in entry ? Object.entries(entry.variables) : [],
  );
  return withoutEmpty({
    [TEST_KEYS.user]: entries.find((entry) => entry.kind === 'caller')?.text,
    [TEST_KEYS.expect]: withoutEmpty({
      [EXPECT_KEYS.state]: entries.findLast((entry) => entry.kind === 'move')?.to,
      [EXPECT_KEYS.called]: toolsCalledIn(entries),
      [EXPECT_KEYS.variables]: Object.fromEntries(stored),
    }),
  });
}

function toolsCalledIn(entries: readonly Entry[]): string[] {
  const carriedOut = entries.filter((entry) => entry.kind === 'tool').filter(wasCarriedOut);
  return [...new Set(carriedOut.map(({ name }) => name))];
}

/** Then "tomorrow" must mean the same day in each run. */
function readsTime(agent: Agent): boolean {
  const placeholders = templatesOf(agent).flatMap(({ string }) =>
    withNested(scanPlaceholders(string.value).placeholders),
  );
  const names = new Set(placeholders.map(({ name }) => name));
  return [...names].some((name) => timeVariable(name, 0, 'UTC') !== undefined);
}

function callerLines(events: readonly RunEvent[]): number {
  return events.filter(({ type }) => type === 'caller-said').length;
}
