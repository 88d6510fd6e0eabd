import type { Agent, Stage } from '../../model/agent';
import type { Parameters } from '../../model/parameters';
import { toolsWrittenIn } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { spanOfPart, type JsonString } from '../../syntax/json-string';
import type { Occurrence } from '../symbol';
import { candidatesIn } from './candidates';
import type { Candidate } from './cues';
import { meaningsOf, type Meaning } from './meanings';

/** A string that the model reads as prose: a prompt or a description. */
export interface Passage {
  readonly agent: Agent;
  readonly string: JsonString;
  /** Absent where it applies in every state. */
  readonly stage: Stage | undefined;
}

export interface Reading {
  readonly candidate: Candidate;
  readonly meanings: readonly Meaning[];
}

/** The general prompt, then each state's. */
export function promptsOf(agent: Agent): Passage[] {
  return [undefined, ...agent.stages].flatMap((stage) => promptIn(agent, stage) ?? []);
}

/** A stage's prompt or, with no stage, the general one. */
export function promptIn(agent: Agent, stage: Stage | undefined): Passage | undefined {
  const string = stage ? stage.prompt : agent.generalPrompt;
  return passagesIn(agent, stage).find((passage) => passage.string === string);
}

export function passagesOf(agent: Agent): Passage[] {
  return [undefined, ...agent.stages].flatMap((stage) => passagesIn(agent, stage));
}

/** Those of one stage or, with none, those that apply in every stage. */
export function passagesIn(agent: Agent, stage: Stage | undefined): readonly Passage[] {
  const known = passagesByStage(agent);
  const passages =
    known.get(stage) ??
    asPassages(agent, stage, [
      stage ? guidanceOf(stage) : agent.generalPrompt,
      stage?.global?.condition,
      ...toolsWrittenIn(agent, stage).flatMap(descriptionsOfTool),
      ...(stage?.exits ?? []).flatMap((exit) => [
        exit.description,
        ...descriptionsOf(exit.parameters),
      ]),
    ]);
  known.set(stage, passages);
  return passages;
}

const passagesByStage = cachedPer<Agent, Map<Stage | undefined, Passage[]>>(() => new Map());

export const readingsIn = cachedPer(({ agent, string }: Passage): readonly Reading[] =>
  readingsAmong(agent, candidatesIn(string)),
);

/** The candidates in order, but none that lies within a mention: "visit" in "Book visit". */
export function readingsAmong(agent: Agent, candidates: readonly Candidate[]): Reading[] {
  const readings: Reading[] = [];
  let mentionEnd = 0;
  for (const candidate of candidates) {
    if (candidate.part.start >= mentionEnd) {
      const meanings = meaningsOf(agent, candidate);
      readings.push({ candidate, meanings });
      mentionEnd = meanings.length > 0 ? candidate.part.end : mentionEnd;
    }
  }
  return readings;
}

export const mentionsIn = cachedPer((passage: Passage): readonly Occurrence[] => {
  const { string } = passage;
  return readingsIn(passage).flatMap(({ candidate, meanings }) =>
    meanings.map(({ kind, name, owner, part, isDoubtful }): Occurrence => ({
      kind,
      name,
      ...(owner !== undefined && { owner }),
      role: 'mention',
      isDoubtful,
      span: spanOfPart(string, part),
      extent: spanOfPart(string, candidate.part),
      string,
    })),
  );
});

/** Words that are said as they stand are for the caller, and name nothing. */
function guidanceOf({ prompt, speech }: Stage): JsonString | undefined {
  return speech === 'fixed' ? undefined : prompt;
}

function descriptionsOfTool({ description, parameters, effect }: Tool): (JsonString | undefined)[] {
  const extracted = effect.kind === 'extract' ? effect.variables : [];
  return [description, ...descriptionsOf(parameters), ...extracted.map((each) => each.description)];
}

function descriptionsOf(parameters: Parameters | undefined): (JsonString | undefined)[] {
  return parameters?.properties.map((parameter) => parameter.description) ?? [];
}

function asPassages(
  agent: Agent,
  stage: Stage | undefined,
  strings: readonly (JsonString | undefined)[],
): Passage[] {
  return strings
    .filter((string) => string !== undefined)
    .map((string) => ({ agent, string, stage }));
}
