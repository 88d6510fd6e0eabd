import type { Agent } from '../../model/agent';
import { HANG_UP_NAME } from '../../model/node-tool';
import { stageNamed, toolsIn } from '../../model/stages';
import { Conversation } from '../../runtime/conversation';
import { drive } from '../../runtime/drive';
import type { ModelReplied, ResolvedCall } from '../../runtime/log/events';
import { titleOf } from '../../runtime/log/node-names';
import type { ModelCall, ModelReply } from '../../runtime/replies/model-port';
import type { Run } from '../../runtime/log/run';
import { startEvent } from '../../runtime/start';
import { runOf } from '../../runtime/log/step';
import type { ToolPort } from '../../runtime/tools/tool-port';
import type { Refusal } from '../../syntax/refusal';
import { quote } from '../../syntax/wording';
import type { ChatScript } from './chat-script';
import { callToRepeat } from './call-to-repeat';
import { nodeReplies } from './node-replies';
import { unrepeatable, type Unrepeatable } from './unrepeatable';

/**
 * Plays a script on today's agent. A real call or an interrupted chat does not take turns as a
 * test does, and this gives the conversation that does the same things and that a test can repeat.
 */
export async function restage(agent: Agent, script: ChatScript): Promise<Conversation | Refusal> {
  const started = startEvent(agent, script.start);
  if ('reason' in started) {
    return started;
  }
  const original = runOf(script.events);
  const conversation = new Conversation([started]);
  const replyTo = original.nodes
    ? nodeReplies(agent, script, original)
    : stateReplies(agent, script);
  const reply = (): Promise<ModelReply> => Promise.resolve(replyTo(conversation.run));
  const run = await drive(
    conversation,
    {
      agent: () => agent,
      model: { reply },
      tools: [resultsFrom(original)],
      caller: ({ turn }) => script.turns[turn + 1]?.user,
      clock: () => started.at,
    },
    { maxSteps: Infinity },
  );
  return run.failure
    ? unrepeatable(run.failure.message, 'Restart the chat.')
    : (firstDifference(original, run) ?? conversation);
}

function stateReplies(agent: Agent, script: ChatScript): (run: Run) => ModelReply {
  const unplayed = script.turns.map(({ replies }) => [...replies]);
  return ({ turn, state }) => takeReply(unplayed[turn] ?? [], silentToolsIn(agent, state));
}

/** A log splits one reply into its words and each of its calls. With none left, the agent is silent. */
function takeReply(unplayed: ModelReplied[], silentTools: ReadonlySet<string>): ModelReply {
  const isAnswered = ({ name, effect }: ResolvedCall): boolean =>
    effect.kind !== 'end' && !silentTools.has(name);
  const last = unplayed.findIndex(({ calls }) => calls.some(isAnswered));
  const parts = unplayed.splice(0, last < 0 ? unplayed.length : last + 1);
  const lines = parts.map(({ text }) => text).filter(Boolean);
  const calls = parts.flatMap((part) => part.calls.map(callOf));
  return { text: lines.join(' '), calls, model: parts[0]?.exchange?.model };
}

/** The tools after which the model is not asked again. */
function silentToolsIn(agent: Agent, state: string | undefined): Set<string> {
  const silent = toolsIn(agent, stageNamed(agent, state)).filter(
    ({ speaksAfter, effect }) => !speaksAfter && !['extract', 'hand-over'].includes(effect.kind),
  );
  return new Set(silent.flatMap((tool) => tool.name?.value ?? []));
}

function callOf({ call, effect }: ResolvedCall): ModelCall {
  return callToRepeat(call, 'variables' in effect ? effect.variables : {});
}

function resultsFrom({ entries }: Run): ToolPort {
  const unused = entries.filter((entry) => entry.kind === 'tool');
  return ({ name }) => {
    const index = unused.findIndex(
      (entry) => entry.name === name && entry.result.source !== 'runtime',
    );
    return index < 0 ? undefined : unused.splice(index, 1)[0]?.result;
  };
}

function firstDifference(original: Run, restaged: Run): Unrepeatable | undefined {
  const before = deedsOf(original);
  const now = deedsOf(restaged);
  const lost = before.find((deed, index) => deed !== now[index]);
  const gained = now[before.length];
  if (lost !== undefined) {
    return unrepeatable(
      `The call ${lost}, which the agent as it is now does not repeat.`,
      'Rewind to before that, or restart the chat.',
    );
  }
  return gained === undefined
    ? undefined
    : unrepeatable(
        `With the agent as it is now, the same replies also ${gained}.`,
        'Restart the chat.',
      );
}

function deedsOf({ entries, nodes }: Run): string[] {
  return entries.flatMap((entry) => {
    if (entry.kind === 'move') {
      return `moved to ${quote(titleOf(nodes, entry.to))}`;
    }
    if (entry.kind !== 'tool' || !entry.result.successful) {
      return [];
    }
    // A real call's log may not show that a node hung up or transferred. Its route does.
    const isImplied = nodes && (entry.name === HANG_UP_NAME || entry.result.source === 'simulated');
    return isImplied ? [] : `used ${quote(entry.name)}`;
  });
}
