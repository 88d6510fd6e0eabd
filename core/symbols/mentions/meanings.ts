import type { Agent } from '../../model/agent';
import { TRANSITION_PREFIX } from '../../model/stages';
import type { Span } from '../../syntax/span';
import { goesByIds } from '../identity';
import type { AgentSymbol, SymbolKind } from '../symbol';
import { isMarked, type Candidate } from './cues';
import { isInvocation, isMovement } from './leads';
import { isToolArgument, isToolName, isVariableOf, stagesCalled, stageSpelledLike } from './names';
import { certaintyOfNode, type Certainty } from './node-names';
import { wordsOf } from './words';

/** A symbol that a candidate stands for, or may. Its name is not always how the text spells it. */
export interface Meaning extends AgentSymbol {
  /** Where the text has the name: of `transition_to_x`, only the `x`. */
  readonly part: Span;
  readonly isDoubtful: boolean;
}

const BLANKS = new Set(wordsOf('blanks'));

/** None for an ordinary word or an unknown name; several where nothing tells namesakes apart. */
export function meaningsOf(agent: Agent, candidate: Candidate): Meaning[] {
  const { name, part, label, lead } = candidate;
  if (name.startsWith(TRANSITION_PREFIX) && !isToolName(agent, name)) {
    const state = name.slice(TRANSITION_PREFIX.length);
    const nameAlone = { start: part.end - state.length, end: part.end };
    if (isNameOf(agent, 'state', state)) {
      return meaning(agent, 'state', { name: state, part: nameAlone }, 'clear');
    }
  }
  const kind = kindCuedBy(candidate);
  if (kind && isNameOf(agent, kind, name)) {
    return cuedMeanings(agent, candidate, kind);
  }
  const isCueFirm = (label !== undefined && label !== 'step') || lead?.kind === 'transition';
  const others = isCueFirm ? [] : uncuedMeanings(agent, candidate);
  return others.length > 0 ? others : respelledMeanings(agent, candidate, kind);
}

/** Whether the name reads like a blank to fill, such as `phone_number`. */
export function isBlankName(name: string): boolean {
  return BLANKS.has(name.toLowerCase().split(/[ _-]/).at(-1) ?? '');
}

function kindCuedBy({ label, lead, wrap, hasParentheses }: Candidate): SymbolKind | undefined {
  if (label) {
    return label === 'step' ? 'state' : label;
  }
  if (hasParentheses || isInvocation(lead)) {
    return 'tool';
  }
  if (lead?.kind === 'store') {
    return 'variable';
  }
  return lead || wrap === 'brackets' ? 'state' : undefined;
}

function isNameOf(agent: Agent, kind: SymbolKind, name: string): boolean {
  switch (kind) {
    case 'state':
      return stagesCalled(agent, name).length > 0;
    case 'tool':
      return isToolName(agent, name);
    case 'variable':
      return isVariableOf(agent, name);
  }
}

function cuedMeanings(agent: Agent, candidate: Candidate, kind: SymbolKind): Meaning[] {
  const rival = rivalKind(candidate);
  if (rival && isMarked(candidate) && isNameOf(agent, rival, candidate.name)) {
    return [kind, rival].flatMap((each) => meaning(agent, each, candidate, 'doubtful'));
  }
  const certainty =
    kind === 'state' ? certaintyOfState(agent, candidate) : certaintyOfOther(candidate);
  return meaning(agent, kind, candidate, certainty);
}

/** The other kind of symbol that a weak cue fits just as well. */
function rivalKind({ label, lead, wrap, hasParentheses }: Candidate): SymbolKind | undefined {
  if (label || hasParentheses) {
    return undefined;
  }
  if (wrap === 'brackets') {
    return lead ? undefined : 'variable';
  }
  if (lead?.kind === 'arrow') {
    return 'tool';
  }
  return lead?.kind === 'use' || lead?.kind === 'means' ? 'variable' : undefined;
}

function certaintyOfState(agent: Agent, candidate: Candidate): Certainty {
  if (goesByIds(agent)) {
    return certaintyOfNode(candidate);
  }
  const { name, lead, label, hasArticle, endsPhrase, isNearAddress } = candidate;
  if (isMarked(candidate)) {
    const mayBeBlank = !lead && !label && (BLANKS.has(name) || isToolArgument(agent, name));
    return mayBeBlank ? 'doubtful' : 'clear';
  }
  if (label === 'state') {
    if (isNearAddress) {
      return hasArticle ? 'doubtful' : 'ordinary';
    }
    return lead || hasArticle ? 'clear' : 'doubtful';
  }
  if (label === 'step') {
    return lead?.kind === 'transition' ? 'clear' : 'doubtful';
  }
  const standsAlone = endsPhrase && !hasArticle;
  if (lead?.kind === 'transition' || lead?.kind === 'stateTest') {
    return standsAlone ? 'clear' : 'doubtful';
  }
  return standsAlone ? 'doubtful' : 'ordinary';
}

function certaintyOfOther(candidate: Candidate): Certainty {
  const { label, lead, hasArticle, endsPhrase } = candidate;
  if (isMarked(candidate)) {
    return 'clear';
  }
  if (label) {
    return hasArticle || lead ? 'clear' : 'doubtful';
  }
  return endsPhrase && !hasArticle ? 'doubtful' : 'ordinary';
}

/** Nothing says what kind of symbol is meant, so only its marks set it apart from a word. */
function uncuedMeanings(agent: Agent, candidate: Candidate): Meaning[] {
  const { name, wrap, isIdentifier, isValue, lead } = candidate;
  const isNameLike = isIdentifier || wrap === 'code';
  if (!isMarked(candidate) && !name.includes('-')) {
    return [];
  }
  // A node is often named after the tool that it runs, and the model knows only the tool.
  const mayBeStage =
    !goesByIds(agent) || (certaintyOfNode(candidate) !== 'ordinary' && !isToolName(agent, name));
  const mayBe = { state: mayBeStage, tool: true, variable: isNameLike };
  const kinds = (['state', 'tool', 'variable'] as const).filter(
    (kind) => mayBe[kind] && isNameOf(agent, kind, name),
  );
  return kinds.flatMap((kind) => {
    const mayBeOther =
      kinds.length > 1 ||
      isToolArgument(agent, name) ||
      (kind === 'variable' ? wrap === 'brackets' || isMovement(lead) : isValue);
    return meaning(agent, kind, candidate, isNameLike && !mayBeOther ? 'clear' : 'doubtful');
  });
}

/** The model takes "the Call Closure state" for `call_closure`, and `END_CALL` for `end_call`. */
function respelledMeanings(
  agent: Agent,
  candidate: Candidate,
  kind: SymbolKind | undefined,
): Meaning[] {
  const { name, isIdentifier } = candidate;
  if (isIdentifier && kind !== 'state' && isToolName(agent, name.toLowerCase())) {
    return meaning(agent, 'tool', { ...candidate, name: name.toLowerCase() }, 'doubtful');
  }
  const state = kind === 'state' ? stageSpelledLike(agent, name) : undefined;
  return state !== undefined && certaintyOfState(agent, candidate) !== 'ordinary'
    ? meaning(agent, 'state', { ...candidate, name: state }, 'doubtful')
    : [];
}

function meaning(
  agent: Agent,
  kind: SymbolKind,
  { name, part }: Pick<Candidate, 'name' | 'part'>,
  certainty: Certainty,
): Meaning[] {
  if (certainty === 'ordinary') {
    return [];
  }
  const symbols = kind === 'state' ? stagesCalled(agent, name) : [{ kind, name }];
  const isDoubtful = certainty === 'doubtful' || symbols.length > 1;
  return symbols.map((symbol) => ({ part, isDoubtful, ...symbol }));
}
