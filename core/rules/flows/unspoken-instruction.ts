import { undecidedSpeechOf } from '../../dialects/flows/read-node';
import { speakOnArrival } from '../../edits/tool-settings';
import type { Agent, Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { movesInto } from '../../model/routes';
import { contentSpan } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { StageRule } from '../rule';
import { flowOf, GOODBYE, promptEdge, speaking } from './example-parts';

/** The dashboard's own "Politely end the call" and "Transferring your call now." have none of these. */
const ASKS_FOR_WORDS =
  /\b(?:say|tell|inform|thanks?|wish|apologi[sz]e|let (?:them|the \w+) know|(?:good)?bye|farewell|danke|verabschiede|gracias|desp[ií]dete)\b/i;
const ASKS_FOR_SILENCE =
  /\b(?:silent(?:ly)?|nothing|already|(?:not|never|no|without|don['’]t) (?:\w+ ){0,2}(?:say|speak|tell|(?:good)?bye|farewell))/i;

const endingWith = (settings: { speak_during_execution?: true }) =>
  flowOf(
    speaking('booking', { edges: [promptEdge('edge-1', 'The table is booked.', 'goodbye')] }),
    {
      ...GOODBYE,
      ...settings,
      instruction: { type: 'static_text', text: 'See you soon.' },
    },
  );

/** Source: retell-sdk 5.66.1, on the instruction of an end node. How Dialgem runs one is unknown. */
export const unspokenInstruction: StageRule = {
  id: 'unspoken-instruction',
  only: 'flow',
  severity: ({ id }) => (id === 'retell' ? 'warning' : 'info'),
  reason:
    'An end or a transfer says its instruction only if `speak_during_execution` is on. It is not ' +
    'reported if that is set to `false`, if a prompt asks for no words, or if the node before has ' +
    'just spoken and skips the response. In Dialgem it is an info.',
  bad: endingWith({}),
  good: endingWith({ speak_during_execution: true }),

  checkStage(context, stage) {
    const { agent } = context;
    const deed = stage && lastDeedOf(stage);
    if (!stage?.prompt || !deed || isFlex(agent, stage.component)) {
      return [];
    }
    if (!hasUnspokenWords(stage, stage.prompt.value) || isAnnounced(agent, stage)) {
      return [];
    }
    return [
      {
        span: contentSpan(stage.prompt),
        message: `${quote(stage.title)} ${deed} without saying this. Turn "speak_during_execution" on, or remove the instruction.`,
        fixes: () => [fixBy(context, 'Say the instruction first', speakOnArrival(stage))],
      },
    ];
  },
};

/** An end in a component only returns from it. */
function lastDeedOf({ work, component }: Stage): string | undefined {
  if (work.kind === 'end') {
    return component ? undefined : 'hangs up';
  }
  const handsOver = work.kind === 'run' && work.tool?.effect.kind === 'hand-over';
  return handsOver ? 'hands the call over' : undefined;
}

function hasUnspokenWords(stage: Stage, text: string): boolean {
  const speech = undecidedSpeechOf(stage);
  if (speech === 'worded') {
    return ASKS_FOR_WORDS.test(text) && !ASKS_FOR_SILENCE.test(text);
  }
  return speech === 'fixed' && text.trim() !== '';
}

/** Retell's manual has the node before do the talking. Callers would then hear it twice. */
function isAnnounced(agent: Agent, stage: Stage): boolean {
  const moves = movesInto(agent, stage);
  return !stage.global && moves.length > 0 && moves.every(({ exit }) => exit.when.kind === 'skip');
}
