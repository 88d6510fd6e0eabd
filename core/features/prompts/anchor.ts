import type { Agent, State } from '../../model/agent';
import type { JsonString } from '../../syntax/json-string';

/** A state or, without one, the agent as a whole: what a prompt belongs to. */
export interface Owner {
  readonly agent: Agent;
  readonly state: State | undefined;
}

/** What is remembered of an owner, to find it again after the file has changed. */
export interface Anchor {
  readonly prompt: string;
  readonly state?: StateAnchor;
}

interface StateAnchor {
  readonly name: string;
  readonly index: number;
  /** The other states' names, in order. */
  readonly others: readonly string[];
  /** Once the state is gone, only its name brings it back. */
  readonly isGone?: boolean;
}

export function promptOf({ agent, state }: Owner): JsonString | undefined {
  return state ? state.prompt : agent.generalPrompt;
}

export function anchorOf(owner: Owner): Anchor {
  const { agent, state } = owner;
  const prompt = promptOf(owner)?.value ?? '';
  if (!state) {
    return { prompt };
  }
  const index = agent.states.indexOf(state);
  const others = agent.states.toSpliced(index, 1).map(nameOf);
  return { prompt, state: { name: nameOf(state), index, others } };
}

/** For an owner of which only the state's name is known. */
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
  const others = agent.states.map(nameOf);
  return { ...anchor, state: anchor.state && { ...anchor.state, others, isGone: true } };
}

/** Nothing if the state has been deleted. It may have been renamed, moved or edited. */
export function findOwner({ prompt, state: known }: Anchor, agent: Agent): Owner | undefined {
  if (!known) {
    return { agent, state: undefined };
  }
  const hasName = (state: State): boolean => nameOf(state) === known.name;
  const hasPrompt = (state: State): boolean => {
    // A rename also changes the state's mentions of itself.
    const names = [known.name, nameOf(state)];
    return !known.isGone && without(names, state.prompt?.value ?? '') === without(names, prompt);
  };
  const hasBoth = (state: State): boolean => hasName(state) && hasPrompt(state);
  const hasEither = (state: State): boolean => hasName(state) || hasPrompt(state);

  const unclaimed = statesBeyond(agent, known.others);
  const state =
    stateInPlace(agent, known).find(hasBoth) ??
    unclaimed.find(hasBoth) ??
    stateInPlace(agent, known).find(hasEither) ??
    agent.states.find(hasBoth) ??
    unclaimed.find(hasName) ??
    unclaimed.find(hasPrompt);
  return state && { agent, state };
}

/** The state at the old index, if all around it is as it was. */
function stateInPlace({ states }: Agent, { index, others }: StateAnchor): State[] {
  const around = states.toSpliced(index, 1);
  const isSame =
    around.length === others.length && around.every((state, at) => nameOf(state) === others[at]);
  return isSame ? states.slice(index, index + 1) : [];
}

/** The states whose name occurs more often than `names` accounts for. */
function statesBeyond({ states }: Agent, names: readonly string[]): State[] {
  const surplus = new Map<string, number>();
  const add = (name: string, amount: number): unknown =>
    surplus.set(name, (surplus.get(name) ?? 0) + amount);
  states.forEach((state) => add(nameOf(state), 1));
  names.forEach((name) => add(name, -1));
  return states.filter((state) => (surplus.get(nameOf(state)) ?? 0) > 0);
}

function without(names: readonly string[], text: string): string {
  return names
    .toSorted((first, second) => second.length - first.length)
    .reduce((rest, name) => rest.replaceAll(name, ''), text);
}

function nameOf(state: State): string {
  return state.name?.value ?? '';
}
