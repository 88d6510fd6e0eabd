import type { Agent, Stage } from '../../model/agent';
import type { JsonString } from '../../syntax/json-string';
import { STAGE_WORDS, type StageWords } from '../output/stage-words';

/** A stage or, without one, the agent as a whole: what a prompt belongs to. */
export interface Owner {
  readonly agent: Agent;
  readonly stage: Stage | undefined;
}

/** What is remembered of an owner, to find it again after the file has changed. */
export interface Anchor {
  readonly prompt: string;
  readonly state?: StateAnchor;
  /** Set in a flow. */
  readonly isFlow?: true;
}

interface StateAnchor {
  /** The stage's id. */
  readonly name: string;
  /** What people know it by, where that is not its id. */
  readonly title?: string;
  readonly index: number;
  /** The other stages' ids, in order. */
  readonly others: readonly string[];
  /** Once the state is gone, only its name brings it back. */
  readonly isGone?: boolean;
}

export function promptOf({ agent, stage }: Owner): JsonString | undefined {
  return stage ? stage.prompt : agent.generalPrompt;
}

export function anchorOf(owner: Owner): Anchor {
  const { agent, stage } = owner;
  const prompt = promptOf(owner)?.value ?? '';
  const kind = agent.dialect.kind === 'flow' ? ({ isFlow: true } as const) : undefined;
  if (!stage) {
    return { prompt, ...kind };
  }
  const index = agent.stages.indexOf(stage);
  const others = agent.stages.toSpliced(index, 1).map(({ id }) => id);
  const title = stage.title === stage.id ? undefined : { title: stage.title };
  return { prompt, state: { name: stage.id, ...title, index, others }, ...kind };
}

/** How to speak of an anchor's owner. `title` is absent for the general prompt. */
export function namingOf({ state, isFlow }: Anchor): {
  words: StageWords;
  title: string | undefined;
} {
  return { words: STAGE_WORDS[isFlow ? 'flow' : 'states'], title: state?.title ?? state?.name };
}

/** For an owner of which only the stage's id is known. */
export function anchorByName(name: string | undefined): Anchor {
  const state = name === undefined ? undefined : { name, index: 0, others: [], isGone: true };
  return { prompt: '', state };
}

/** The anchor to go on with, in this version of the agent. */
export function moveAnchor(anchor: Anchor, agent: Agent): Anchor {
  const owner = findOwner(anchor, agent);
  if (owner) {
    return anchorOf(owner);
  }
  const others = agent.stages.map(({ id }) => id);
  return { ...anchor, state: anchor.state && { ...anchor.state, others, isGone: true } };
}

/** Nothing if the state has been deleted. It may have been renamed, moved or edited. */
export function findOwner({ prompt, state: known }: Anchor, agent: Agent): Owner | undefined {
  if (!known) {
    return { agent, stage: undefined };
  }
  const hasName = (stage: Stage): boolean => stage.id === known.name;
  const hasPrompt = (stage: Stage): boolean => {
    // A rename also changes the state's mentions of itself.
    const names = [known.name, stage.id];
    return !known.isGone && without(names, stage.prompt?.value ?? '') === without(names, prompt);
  };
  const hasBoth = (stage: Stage): boolean => hasName(stage) && hasPrompt(stage);
  const hasEither = (stage: Stage): boolean => hasName(stage) || hasPrompt(stage);

  const unclaimed = statesBeyond(agent, known.others);
  const stage =
    stateInPlace(agent, known).find(hasBoth) ??
    unclaimed.find(hasBoth) ??
    stateInPlace(agent, known).find(hasEither) ??
    agent.stages.find(hasBoth) ??
    unclaimed.find(hasName) ??
    unclaimed.find(hasPrompt);
  return stage && { agent, stage };
}

/** The state at the old index, if all around it is as it was. */
function stateInPlace({ stages }: Agent, { index, others }: StateAnchor): Stage[] {
  const around = stages.toSpliced(index, 1);
  const isSame =
    around.length === others.length && around.every((stage, at) => stage.id === others[at]);
  return isSame ? stages.slice(index, index + 1) : [];
}

/** The states whose name occurs more often than `names` accounts for. */
function statesBeyond({ stages }: Agent, names: readonly string[]): Stage[] {
  const surplus = new Map<string, number>();
  const add = (name: string, amount: number): unknown =>
    surplus.set(name, (surplus.get(name) ?? 0) + amount);
  stages.forEach((stage) => add(stage.id, 1));
  names.forEach((name) => add(name, -1));
  return stages.filter((stage) => (surplus.get(stage.id) ?? 0) > 0);
}

function without(names: readonly string[], text: string): string {
  return names
    .toSorted((first, second) => second.length - first.length)
    .reduce((rest, name) => rest.replaceAll(name, ''), text);
}
