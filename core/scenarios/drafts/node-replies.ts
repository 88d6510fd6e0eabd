import type { Offer } from '../../compose/offers';
import type { Agent } from '../../model/agent';
import { isSpoken } from '../../runtime/log/events';
import type { Entry, Run } from '../../runtime/log/run';
import type { ModelCall, ModelReply } from '../../runtime/replies/model-port';
import { prepareReply } from '../../runtime/replies/prepare-reply';
import { quote } from '../../syntax/wording';
import { wasCarriedOut } from '../expected-calls';
import { offerFor } from '../recorded-call';
import { callToRepeat } from './call-to-repeat';
import type { ChatScript } from './chat-script';

type Move = Extract<Entry, { kind: 'move' }>;

/**
 * Answers each request of a flow from what the original call did in that node and turn. The
 * replies themselves would not do: a real call's log does not show what the model was asked.
 */
export function nodeReplies(
  agent: Agent,
  script: ChatScript,
  original: Run,
): (run: Run) => ModelReply {
  const visits = visitsOf(original);
  const used = new Set<Entry>();
  const model = script.turns.flatMap(({ replies }) => replies)[0]?.exchange?.model;
  return (run) => {
    const { task, view } = prepareReply(agent, run, run.startedAt);
    const turn = script.turns[run.turn]?.number;
    const left = (visits[run.route.length - 1] ?? []).filter(
      (entry) => entry.turn === turn && !used.has(entry),
    );
    const calls = left.filter((entry) => entry.kind === 'tool').filter(wasCarriedOut);
    const next = calls.find(({ name }) => offerFor({ tool: name }, view.tools));
    const move = next
      ? undefined
      : moveCall(
          left.find((entry) => entry.kind === 'move'),
          view.tools,
        );
    if (move) {
      return { text: '', calls: [move], model };
    }
    if (task === 'arguments' && !next) {
      throw new Error(
        `The agent as it is now calls ${quote(view.tools[0]?.name ?? '')} where this call did not.`,
      );
    }
    const made = calls.filter(({ event }) => event === next?.event);
    const lines = left
      .filter((entry) => entry.kind === 'agent')
      .filter(
        ({ source, event }) =>
          isSpoken(task) && source === 'model' && event <= (next?.event ?? Infinity),
      );
    [...made, ...lines].forEach((entry) => used.add(entry));
    return {
      text: lines.map(({ text }) => text).join(' '),
      calls: made.map((call) =>
        callToRepeat(call, call.result.source === 'runtime' ? call.variables : {}),
      ),
      model,
    };
  };
}

/** The entries of each stay in a node, which end with the move that left it. */
function visitsOf({ entries }: Run): Entry[][] {
  const visits: Entry[][] = [[]];
  for (const entry of entries) {
    visits.at(-1)?.push(entry);
    if (entry.kind === 'move') {
      visits.push([]);
    }
  }
  return visits;
}

/** Nothing for a move that is not the model's to make. */
function moveCall(move: Move | undefined, offers: readonly Offer[]): ModelCall | undefined {
  if (!move) {
    return undefined;
  }
  const leadsThere = ({ action }: Offer): boolean =>
    action.kind === 'move' &&
    (action.destination === move.to || (action.via === 'back' && move.via === 'back'));
  const offer =
    offerFor({ move: move.to, exit: move.exit }, offers) ??
    (move.exit === undefined || move.via === 'free' ? offers.find(leadsThere) : undefined);
  return offer && { id: '', name: offer.name, arguments: '{}' };
}
