import type { Agent } from '../../model/agent';
import { firstStage } from '../../model/stages';
import { templatesOf } from '../../model/templates';
import type { RunEvent } from '../../runtime/log/events';
import type { Entry, Run } from '../../runtime/log/run';
import { timeVariable } from '../../runtime/variables/time-variables';
import type { JsonRecord } from '../../syntax/json-node';
import { scanPlaceholders, withNested } from '../../syntax/placeholders';
import type { Refusal } from '../../syntax/refusal';
import { quoteList, shorten } from '../../syntax/wording';
import { EXPECT_KEYS, TEST_KEYS } from '../../testfiles/keys';
import type { Recording } from '../../testfiles/recording';
import { wasCarriedOut } from '../expected-calls';
import { recordChat } from '../record-chat';
import { runWithoutModel } from '../run-scenario';
import { addDrafts, type Addition, type TestFileText } from './add-drafts';
import { mocksOfChat } from './chat-mocks';
import { scriptOf } from './chat-script';
import { withoutEmpty, type Draft } from './draft';
import { fixedArguments } from './fixed-values';
import { restage } from './restage';

export interface ChatDraft extends Draft {
  /** The conversation that the scenario repeats. */
  readonly events: readonly RunEvent[];
  readonly notes: readonly string[];
}

interface StoredValue {
  readonly name: string;
  readonly value: string;
  /** Whether another right run would store the very same. */
  readonly isExact: boolean;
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
  const { state, inputs, at, hasOwnClock } = script.start;
  const [opening = [], ...turns] = entriesByTurn(run);
  const fields = {
    ...withoutEmpty({
      [TEST_KEYS.startingState]: state === firstStage(agent)?.id ? undefined : state,
      [TEST_KEYS.clock]: hasOwnClock || readsTime(agent) ? new Date(at).toISOString() : undefined,
      [TEST_KEYS.variables]: inputs,
      [TEST_KEYS.mocks]: mocks.mocks.map((mock) => ({ ...mock })),
    }),
    [TEST_KEYS.turns]: turns.map((entries) => turnOf(agent, entries)),
    [TEST_KEYS.expect]: withoutEmpty({
      [EXPECT_KEYS.path]: run.route,
      [EXPECT_KEYS.called]: toolsCalledIn(opening),
      [EXPECT_KEYS.ended]: run.ended !== undefined,
    }),
  };
  const notes = [...script.notes, ...notesOnWording(agent, turns), ...mocks.notes];
  const firstLine = script.turns[1]?.user.trim().replace(/\s+/g, ' ') ?? 'opens the call';
  return { name: shorten(firstLine, MAX_NAME_LENGTH), fields, events, notes };
}

/** Adds a chat's scenario to a test file, with the recording, if it needs one, on which it has just passed. */
export async function addChatDraft(
  file: TestFileText,
  agent: Agent,
  draft: ChatDraft,
): Promise<(Addition & { readonly recording: Recording | undefined }) | Refusal> {
  const addition = addDrafts(file, [draft]);
  if ('reason' in addition) {
    return addition;
  }
  const [scenario] = addition.added;
  const result =
    scenario &&
    ((await runWithoutModel(scenario, { agent })) ??
      (await recordChat(scenario, agent, draft.events)));
  return result?.status === 'passed'
    ? { ...addition, recording: result.recording }
    : { reason: `A test would not repeat this chat. ${result?.message ?? ''}` };
}

function entriesByTurn({ entries, turn }: Run): Entry[][] {
  const turns = Array.from({ length: turn + 1 }, (): Entry[] => []);
  entries.forEach((entry) => turns[entry.turn]?.push(entry));
  return turns;
}

/** The agent's words are not expected: no model says the same thing twice. */
function turnOf(agent: Agent, entries: readonly Entry[]): JsonRecord {
  const exact = storedIn(agent, entries).filter(({ isExact }) => isExact);
  return withoutEmpty({
    [TEST_KEYS.user]: entries.find((entry) => entry.kind === 'caller')?.text,
    [TEST_KEYS.expect]: withoutEmpty({
      [EXPECT_KEYS.state]: entries.findLast((entry) => entry.kind === 'move')?.to,
      [EXPECT_KEYS.called]: toolsCalledIn(entries),
      [EXPECT_KEYS.variables]: Object.fromEntries(exact.map(({ name, value }) => [name, value])),
    }),
  });
}

/** The last value of each variable that a turn stored. */
function storedIn(agent: Agent, entries: readonly Entry[]): StoredValue[] {
  const stored = new Map<string, StoredValue>();
  for (const entry of entries.filter((each) => 'variables' in each)) {
    const isFromResult = entry.result?.source !== 'runtime';
    const fixed = fixedArguments(agent, entry);
    for (const [name, value] of Object.entries(entry.variables)) {
      stored.set(name, { name, value, isExact: isFromResult || fixed.has(name) });
    }
  }
  return [...stored.values()];
}

function notesOnWording(agent: Agent, turns: readonly Entry[][]): string[] {
  const worded = turns.flatMap((turn) => storedIn(agent, turn)).filter(({ isExact }) => !isExact);
  const names = [...new Set(worded.map(({ name }) => name))];
  return names.length > 0
    ? [`No value is expected for ${quoteList(names)}: a model words free text anew each time.`]
    : [];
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
