import type { CallRecord } from '../chat/storage';
import type { CallLog } from '../runtime/transcripts/call-log';
import { followLog } from '../runtime/transcripts/import-call';
import type { Addition } from '../scenarios/drafts/add-drafts';
import { draftFromCall, type CallDraft } from '../scenarios/drafts/call-draft';
import { draftFromChat, type ChatDraft } from '../scenarios/drafts/chat-draft';
import type { Refusal } from '../syntax/refusal';
import { testsAround } from './edit/tests-around';
import { withAgentLock } from './edit/write-together';
import type { Files } from './files';
import { readAgentAt } from './read-agent';
import { destinationAmong, saveChatAsTest, type Destination } from './tests/drafts';

/** Only the draft of a real call has a word on privacy. */
export type ProposedTest = ChatDraft & Partial<Pick<CallDraft, 'privacy'>>;

export interface SavedTest<Target> extends Pick<ProposedTest, 'notes' | 'privacy'> {
  /** With a number, if the file had a scenario of that name. */
  readonly name: string;
  readonly destination: Target;
  readonly addition: Addition;
}

/**
 * Saves a platform's log, or a chat, as a scenario with its recording. Whatever began as a real
 * call gets stand-ins for what is private. `place` may give nothing to back out, and then so does
 * this. Rejects with a `FileError`.
 */
export async function saveAsTest<Target extends Destination>(
  files: Files,
  agentPath: string,
  call: CallLog | CallRecord,
  place: (draft: ProposedTest) => Promise<{ name: string; destination: Target } | undefined>,
): Promise<SavedTest<Target> | Refusal | undefined> {
  const agent = await readAgentAt(files, agentPath);
  const { events, isRealCall } =
    'items' in call ? { ...followLog(call, agent), isRealCall: true } : call;
  const draft: ProposedTest | Refusal = await (isRealCall ? draftFromCall : draftFromChat)(
    agent,
    events,
  );
  if ('reason' in draft) {
    return draft;
  }
  const placed = await place(draft);
  if (!placed) {
    return undefined;
  }
  const { name, destination } = placed;
  const addition = await saveChatAsTest(files, destination, agent, { ...draft, name });
  if ('reason' in addition) {
    return addition;
  }
  const { notes, privacy } = draft;
  return { name: addition.added[0]?.name?.value ?? name, destination, addition, notes, privacy };
}

/** For a host that cannot ask: the draft's own name, in the agent's test file. */
export function saveLogAsTest(
  files: Files,
  agentPath: string,
  log: CallLog,
): Promise<SavedTest<Destination> | Refusal | undefined> {
  const place = async ({ name }: ProposedTest) => {
    const { found } = await testsAround(files, agentPath);
    return { name, destination: await destinationAmong(files, agentPath, found) };
  };
  return withAgentLock(files, agentPath, () => saveAsTest(files, agentPath, log, place));
}
