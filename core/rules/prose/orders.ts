import { replacePart } from '../../edits/change';
import type { Agent, Stage } from '../../model/agent';
import { reachableStages } from '../../model/routes';
import { destinationOf, ownsItsId, ownTools } from '../../model/stages';
import { candidatesNearOrders, mayBeOrder } from '../../symbols/mentions/candidates';
import type { Candidate } from '../../symbols/mentions/cues';
import { moodOf } from '../../symbols/mentions/mood';
import { headingOver } from '../../symbols/mentions/outline';
import {
  passagesIn,
  readingsAmong,
  type Passage,
  type Reading,
} from '../../symbols/mentions/passages';
import { sentenceAround } from '../../symbols/mentions/sentence';
import { settingsOf } from '../../symbols/mentions/setting';
import { containing } from '../../symbols/mentions/words';
import { cachedPer } from '../../syntax/cached';
import { spanOfPart } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { Fix, Report, RuleContext } from '../rule';

/** All the places where one prompt gives the same faulty order. They make one finding. */
export interface Order {
  readonly prompt: Passage;
  readonly name: string;
  /** Indexes into the prompt. */
  readonly parts: readonly [Span, ...Span[]];
}

/** Gives the name that would be at fault if these words were an order. */
type FaultTest = (prompt: Passage, reading: Reading) => string | undefined;

/** Few words are at fault, so only for those do we read the sentence. */
export function faultyOrders(agent: Agent, stage: Stage | undefined, faultIn: FaultTest): Order[] {
  return instructionsIn(agent, stage).flatMap((passage) => {
    const faulty = possibleOrders(passage).filter(
      (reading) => faultIn(passage, reading) !== undefined,
    );
    return ordersAmong(passage, faulty, faultIn);
  });
}

/** What tells the model what to do: the prompt, and the descriptions of tools and exits. */
export function instructionsIn(agent: Agent, stage: Stage | undefined): Passage[] {
  if (stage && !ownsItsId(agent, stage)) {
    return [];
  }
  const prompt = stage ? stage.speech === 'worded' && stage.prompt : agent.generalPrompt;
  const described = [...ownTools(agent, stage), ...(stage?.exits ?? [])];
  const strings = new Set([prompt, ...described.map(({ description }) => description)]);
  return passagesIn(agent, stage).filter(({ string }) => strings.has(string));
}

export function isPrompt({ agent, stage, string }: Passage): boolean {
  return string === (stage ? stage.prompt : agent.generalPrompt);
}

/** How a message starts. */
export function speakerOf({ prompt }: Order): string {
  return isPrompt(prompt) ? 'The prompt' : 'This description';
}

/** The stages in which a passage's orders may be carried out. An exit's may speak of what follows it. */
export function placesOf(passage: Passage, candidate: Candidate): Stage[] {
  const { agent, stage, string } = passage;
  const exit = stage?.exits.find(({ description }) => description === string);
  const next = exit && destinationOf(agent, exit);
  return [...settingsOf(passage, candidate), ...(next ? [next] : [])];
}

/** Whether an order of the general prompt says that it holds in every stage. */
export function holdsEverywhere(passage: Passage, { part }: Candidate): boolean {
  const { stage, string } = passage;
  if (stage || !isPrompt(passage)) {
    return false;
  }
  const around = [sentenceAround(string.value, part), headingOver(string, part.start)?.part];
  return around.some((span) => span && EVERYWHERE.test(string.value.slice(span.start, span.end)));
}

/** The stages in which the agent hears the caller, and so may have to follow such an order. */
export function listeningStages(agent: Agent): Stage[] {
  return [...reachableStages(agent)].filter(
    ({ work, exits }) => work.kind === 'talk' && !exits.some(({ when }) => when.kind === 'skip'),
  );
}

const EVERYWHERE = containing('everywhere');

export function placeOf({ prompt, parts }: Order): Pick<Report, 'span' | 'related'> {
  const [first, ...others] = parts;
  const related = others.map((part) => ({
    span: spanOfPart(prompt.string, part),
    message: 'The prompt says so here too.',
  }));
  return { span: spanOfPart(prompt.string, first), ...(related.length > 0 && { related }) };
}

export function changeNameFix(context: RuleContext, { prompt, parts }: Order, name: string): Fix {
  const changes = parts.flatMap((part) => replacePart(prompt.string, part, name));
  return fixBy(context, `Change to ${quote(name)}`, changes);
}

const possibleOrders = cachedPer(({ agent, string }: Passage) =>
  readingsAmong(agent, candidatesNearOrders(string)).filter(({ candidate }) =>
    mayBeOrder(candidate),
  ),
);

function ordersAmong(prompt: Passage, readings: readonly Reading[], faultIn: FaultTest): Order[] {
  const partsByName = new Map<string, [Span, ...Span[]]>();
  for (const reading of readings) {
    const { candidate } = reading;
    const name = faultIn(prompt, reading);
    if (name === undefined || moodOf(prompt.string, candidate) !== 'order') {
      continue;
    }
    const { start, end } = candidate.part;
    const part = { start: candidate.name.endsWith(name) ? end - name.length : start, end };
    const earlier = partsByName.get(name);
    if (earlier) {
      earlier.push(part);
    } else {
      partsByName.set(name, [part]);
    }
  }
  return [...partsByName].map(([name, parts]) => ({ prompt, name, parts }));
}
