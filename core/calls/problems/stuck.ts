import type { Agent, Stage } from '../../model/agent';
import { stageById, toolsIn } from '../../model/stages';
import { endsCall } from '../../model/tool';
import type { Entry } from '../../runtime/log/run';
import { hasSucceeded } from '../../runtime/tools/tool-port';
import { counted } from '../../syntax/wording';
import { handsOver, quotedTitle, type FollowedCall } from '../followed-call';
import { spanOfStage } from '../places';
import type { Problem } from '../problem';
import { AGENTS_OWN_ENDINGS } from '../traffic';
import { answersIn } from './answers';

/** Our own choice, as are those below. A form with five questions stays under it. */
const TURNS_WITHOUT_PROGRESS = 6;
/** One may be the caller talking over a slow tool. */
const LINES_IN_SILENT_NODE = 2;
const SAME_ANSWERS = 3;
/** Fewer are an acknowledgement, such as "Okay, got it.", unless they ask something. */
const WORDS_OF_AN_ANSWER = 4;

const NO_PROGRESS = 'the talk went on and led nowhere';
/** Endings that do not tell of a caller who gave up. */
const ENDED_BY_DESIGN = new Set([...AGENTS_OWN_ENDINGS, 'voicemail_reached', 'ivr_reached']);
const CONTENTED =
  /(?<!\bno,? )\bthank(?:s| you)\b(?! for nothing| anyway)|\bthat(?:['’]s| is) all\b/i;
const START = { event: 0, turn: 0 };

interface Sign {
  /** Ends a sentence that starts with where the call was stuck. */
  readonly how: string;
  readonly detail?: string;
}

/** The call made no more progress, and ended in the stage where that began. */
export function stuckCalls(call: FollowedCall): Problem[] {
  const { agent, log, run } = call;
  const id = log.hasRoute ? run.state : undefined;
  const since = sinceProgress(agent, run.entries);
  const sign = log.facts.status === 'ended' ? signIn(call, stageById(agent, id), since) : undefined;
  if (!sign) {
    return [];
  }
  const where = id === undefined ? '' : ` in ${quotedTitle(call, id)}`;
  const { event, turn } = since.findLast(({ kind }) => kind === 'agent') ?? since.at(-1) ?? START;
  return [
    {
      kind: 'stuck',
      cause: JSON.stringify([id, sign.how]),
      stage: id,
      message: `The call was stuck${where}: ${sign.how}.`,
      detail: sign.detail,
      span: spanOfStage(agent, id),
      event,
      turn,
    },
  ];
}

/** What follows the last move, or the last tool that did something new. To hang up or hand over is no progress. */
function sinceProgress(agent: Agent, entries: readonly Entry[]): readonly Entry[] {
  const hangUp = entries.find((each) => each.kind === 'notice' && each.notice.about === 'hang-up');
  const givesUp = (entry: Entry): boolean =>
    entry.event === hangUp?.event || handsOver(agent, entry);
  const done = new Set<string>();
  let start = 0;
  for (const [index, entry] of entries.entries()) {
    if (entry.kind === 'move') {
      done.clear();
      start = index + 1;
    } else if (entry.kind === 'tool' && hasSucceeded(entry.result) && !givesUp(entry)) {
      const deed = JSON.stringify([entry.name, entry.arguments, entry.result.text]);
      start = done.has(deed) ? start : index + 1;
      done.add(deed);
    }
  }
  return entries.slice(start);
}

function signIn(
  call: FollowedCall,
  stage: Stage | undefined,
  since: readonly Entry[],
): Sign | undefined {
  const { agent, log } = call;
  if (log.facts.ended === 'flow_dead_end') {
    return { how: 'the platform found no way on' };
  }
  const answers = answersIn(since);
  const stalled = { how: NO_PROGRESS, detail: `for ${counted(answers.length, 'turn')}` };
  if (stage && !endedByDesign(call)) {
    const lines = since.flatMap((entry) => (entry.kind === 'caller' ? entry.text : []));
    const hasWaited = lines.length >= LINES_IN_SILENT_NODE || log.facts.ended === 'inactivity';
    if (isSilent(stage) && hasWaited) {
      return { how: 'none of its edges was taken' };
    }
    const leftContent = CONTENTED.test(lines.at(-1) ?? '');
    if (answers.length >= TURNS_WITHOUT_PROGRESS && !isFinal(agent, stage) && !leftContent) {
      return stalled;
    }
  }
  return endsInRepeats(answers) ? stalled : undefined;
}

function endedByDesign({ agent, log, run }: FollowedCall): boolean {
  const last = run.entries.findLast(({ kind }) => kind === 'tool' || kind === 'move');
  const isHandedOver = last !== undefined && handsOver(agent, last);
  return run.ended !== undefined || ENDED_BY_DESIGN.has(log.facts.ended) || isHandedOver;
}

function isSilent({ work }: Stage): boolean {
  return work.kind === 'branch' || work.kind === 'run';
}

/** A call is meant to stay in it to the end, however long it takes. */
function isFinal(agent: Agent, stage: Stage): boolean {
  const canEnd = agent.dialect.kind === 'states' || toolsIn(agent, stage).some(endsCall);
  return stage.exits.length === 0 && canEnd;
}

/** A last line may follow, in which the agent gives up, or the caller does. */
function endsInRepeats(answers: readonly string[]): boolean {
  const said = answers.filter((answer) => answer !== '');
  return [said, said.slice(0, -1)].some((lines) => {
    const last = lines.slice(-SAME_ANSWERS).map((line) => line.toLowerCase());
    return last.length === SAME_ANSWERS && new Set(last).size === 1 && last.every(isTelling);
  });
}

/** Whether to repeat it is a bad sign. */
function isTelling(answer: string): boolean {
  const hasSubstance = answer.endsWith('?') || answer.split(/\s+/).length >= WORDS_OF_AN_ANSWER;
  return hasSubstance && !answer.includes('anything else');
}
