import { isSilence, withAgentLine } from '../replies/speech';
import { WALKER } from '../replies/walker';
import { isSpoken, type ModelReplied, type NodeMove } from './events';
import { moveNode, withSpeech } from './node-steps';
import { withNotice } from './notices';
import { updated, withVisit, type Run } from './run';
import { makeCalls } from './settle-calls';

export function takeReply(before: Run, reply: ModelReplied): Run {
  const { task, calls, exchange } = reply;
  const isWalked = exchange?.model === WALKER;
  const move = nodeMoveIn(reply);
  const text = isSpoken(task) && !move ? reply.text : '';
  // A flow's turn is over only when its file says so.
  const owesReply = task !== undefined;
  let run: Run = { ...before, steps: before.steps + 1, owesReply, failure: undefined };
  run = speak(flagUnfilled(run, exchange?.unfilled ?? []), text);
  for (const note of exchange?.notes ?? []) {
    run = withNotice(run, { about: 'model', note });
  }
  for (const { name } of calls.filter(({ wasOmitted }) => wasOmitted)) {
    run = withNotice(run, { about: 'no-arguments', tool: name, text: reply.text.trim() });
  }
  if (move) {
    const isUnsaid = isSpoken(task) && reply.text.trim() !== '';
    run = isUnsaid ? withNotice(run, { about: 'unsaid', text: reply.text.trim() }) : run;
    return moveNode(run, { ...move, why: { ...move.why, isWalked } });
  }
  if (task === 'choose' && calls.length === 0) {
    return withNotice(withVisit(run, { isJudged: true }), { about: 'none-chosen', isWalked });
  }
  // After nothing but bad calls the model is asked the same again.
  const isVoid = calls.length > 0 && calls.every(({ effect }) => effect.kind === 'refuse');
  run = isSpoken(task) && !isVoid ? withSpeech(run) : run;
  // Some endpoints refuse a history that holds an empty message.
  return text.trim() === '' && calls.length === 0
    ? withNotice(run, { about: 'empty-reply' })
    : makeCalls(run, text, calls, isWalked);
}

/** In a flow the move is judged first, so nothing else of its reply takes place. */
function nodeMoveIn({ calls }: ModelReplied): NodeMove | undefined {
  const effect = calls.map((call) => call.effect).find((each) => each.kind === 'move');
  const { destination: to, exit, via, why } = effect ?? {};
  return to !== undefined && via && why ? { to, exit, via, why } : undefined;
}

function speak(run: Run, text: string): Run {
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
    ? withNotice(updated(run, { unfilled: [...flagged, ...names] }), { about: 'unfilled', names })
    : run;
}
