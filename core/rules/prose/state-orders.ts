import type { Agent } from '../../model/agent';
import { TRANSITION_PREFIX } from '../../model/stages';
import { endsCall } from '../../model/tool';
import { cachedAcrossRenames, cachedPerNames } from '../../symbols/bases';
import { callsToolInBrackets, isTransitionTool } from '../../symbols/mentions/candidates';
import type { Candidate } from '../../symbols/mentions/cues';
import { isInvocation, isMovement } from '../../symbols/mentions/leads';
import { isBlankName } from '../../symbols/mentions/meanings';
import { isToolArgument, isToolName, isVariableOf, toolsNamed } from '../../symbols/mentions/names';
import { hasSection } from '../../symbols/mentions/outline';
import { promptsOf, type Passage, type Reading } from '../../symbols/mentions/passages';
import { wordsOf } from '../../symbols/mentions/words';
import { foldName } from '../../syntax/nearest-name';
import { isPrompt } from './orders';
import { destinationsOf } from './reach';

const NON_NAMES = new Set(wordsOf('nonNames'));
const NUMBERED_PART = /^(?:\d|(?:step|section|question|part|phase|stage|schritt|paso)[ _-]?\d)/i;
/** "Transition to asking for the date" names an activity. */
const ACTIVITY = /^\w+ing (?:for|to|with)\b/;
const SNAKE_CASE = /^[^_ ]+(?:_+[^_ ]+)+$/;

/** The name that these words send the model to, if they surely mean a state and none has it. */
export function unknownStageIn(
  prompt: Passage,
  { candidate, meanings }: Reading,
): string | undefined {
  const { agent } = prompt;
  const { name, lead } = candidate;
  if (meanings.length > 0 && !isToolInPlaceOfState(agent, candidate, meanings)) {
    return undefined;
  }
  // Several nodes may have the name, which then means no one of them.
  if (stageTitles(agent).has(foldName(name))) {
    return undefined;
  }
  if (isTransitionTool(candidate)) {
    const state = name.slice(TRANSITION_PREFIX.length);
    return isName(state) && !state.includes(' ') && lead?.kind !== 'store' ? state : undefined;
  }
  // A description paraphrases: an edge to `booking` may say "transition to scheduling".
  if (!isPrompt(prompt) && !isSnakeCase(name)) {
    return undefined;
  }
  // In a single prompt, "states" are its sections.
  const isMove = agent.stages.length > 0 && (isMovement(lead) || lead?.kind === 'arrow');
  return isMove && isName(name) && meansState(prompt, candidate) ? name : undefined;
}

export function isSnakeCase(name: string): boolean {
  return SNAKE_CASE.test(name);
}

function isName(name: string): boolean {
  return /[^_]$/.test(name) && !NON_NAMES.has(name.toLowerCase());
}

function meansState(prompt: Passage, candidate: Candidate): boolean {
  const { name, label, wrap, lead } = candidate;
  if (label === 'tool' || label === 'variable' || candidate.hasParentheses) {
    return false;
  }
  if (label !== 'state' && (NUMBERED_PART.test(name) || isSection(prompt, name))) {
    return false;
  }
  if (!wrap && !isSnakeCase(name)) {
    return plainWordMeansState(prompt, candidate);
  }
  if (label === 'state') {
    return true;
  }
  const { agent } = prompt;
  const isValue = isVariableOf(agent, name) || isToolArgument(agent, name) || isBlankName(name);
  if (lead?.kind === 'transition') {
    return !isValue || isSnakeCase(name);
  }
  // "Go to [Settings]" and "transfer to front_desk" name other things.
  const isWrittenLikeState =
    wrap === 'brackets' ? /^[a-z][^ ]*$/.test(name) : lead?.kind === 'move' && isSnakeCase(name);
  return isWrittenLikeState && !isValue && candidate.endsPhrase && lead?.kind !== 'handOver';
}

function plainWordMeansState({ agent, stage, string }: Passage, candidate: Candidate): boolean {
  const { name, label, lead, hasArticle, isLabelFirst, endsPhrase } = candidate;
  // The model takes "the payment state" for an edge to `collect_payment`.
  const paraphrases = (destination: string): boolean =>
    destination.toLowerCase().split(/[ _-]/).includes(name.toLowerCase());
  if (
    name.includes(' ') ||
    !endsPhrase ||
    (stage && destinationsOf(agent, stage).some(paraphrases))
  ) {
    return false;
  }
  if (label === 'state' && !isLabelFirst) {
    return hasArticle || lead?.kind === 'transition';
  }
  const isBare = !hasArticle && label !== 'step' && lead?.kind === 'transition';
  const isActivity = ACTIVITY.test(
    string.value.slice(candidate.part.start, candidate.part.end + 6),
  );
  return isBare && !isActivity && (/^[a-z]/.test(name) || isToolName(agent, name));
}

function isSection({ agent, string }: Passage, name: string): boolean {
  return [string, agent.generalPrompt].some((prompt) => prompt && hasSection(prompt, name));
}

/** `-> [x]` is how people write a move. It works as a call only for an ending, or by habit. */
function isToolInPlaceOfState(
  agent: Agent,
  candidate: Candidate,
  meanings: Reading['meanings'],
): boolean {
  return (
    candidate.wrap === 'brackets' &&
    !isInvocation(candidate.lead) &&
    meanings.every(({ kind }) => kind === 'tool') &&
    !toolsNamed(agent, candidate.name).some(endsCall) &&
    !callsToolsInBrackets(agent)
  );
}

const stageTitles = cachedPerNames(
  (agent) =>
    new Set(agent.dialect.kind === 'flow' ? agent.stages.map(({ title }) => foldName(title)) : []),
);

const callsToolsInBrackets = cachedAcrossRenames((agent) =>
  promptsOf(agent).some(({ string }) => callsToolInBrackets(string)),
);
