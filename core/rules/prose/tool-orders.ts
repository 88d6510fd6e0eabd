import { hasMcpServers } from '../../dialects/mcp-servers';
import type { Agent, Stage } from '../../model/agent';
import { allTools, stageNamed } from '../../model/stages';
import { cachedAcrossRenames } from '../../symbols/bases';
import { isTransitionTool } from '../../symbols/mentions/candidates';
import type { Candidate } from '../../symbols/mentions/cues';
import { isInvocation } from '../../symbols/mentions/leads';
import { isBlankName } from '../../symbols/mentions/meanings';
import { isToolArgument, isVariableOf } from '../../symbols/mentions/names';
import type { Passage, Reading } from '../../symbols/mentions/passages';
import { wordsOf } from '../../symbols/mentions/words';
import { isOpaque } from '../../symbols/variables/effects';
import { foldName } from '../../syntax/nearest-name';
import { holdsEverywhere, listeningStages, placesOf } from './orders';
import { canCall, isRunAhead } from './reach';
import { isSnakeCase, unknownStageIn } from './state-orders';

const ACTIONS = new Set(wordsOf('actions'));

/** After "using" or "with" a name is as often a value: "find it using `search_term`". */
const BY_WAY_OF = /\b(?:via|by (?:calling|invoking|running)) (?:the )?\W*$/i;
/** `transfer_line` and `search_key` only start like an action. */
const NAMES_A_THING =
  /[_-](?:terms?|query|key|type|method|mode|channel|option|preference|line|queue|desk|form|page|portal|app|api|endpoint|webhook|system|service|in|out)$/i;
/** `send_email` is an action, although it ends like a blank. */
const ONLY_A_VERB = /^(?:send|get|fetch)[_-]/i;

/** The tool that these words would have the model call, if it cannot. */
export function uncallableTool(prompt: Passage, reading: Reading): string | undefined {
  const { agent, stage } = prompt;
  const {
    candidate,
    meanings: [meaning],
  } = reading;
  if (!meaning) {
    const isMissing =
      showsEveryTool(agent) &&
      !givesName(prompt, candidate) &&
      meansTool(prompt, candidate) &&
      !isRunAhead(agent, stage, candidate.name);
    return isMissing ? candidate.name : undefined;
  }
  const { kind, name, isDoubtful } = meaning;
  if (
    kind !== 'tool' ||
    isDoubtful ||
    canCall(agent, stage, name) ||
    givesName(prompt, candidate)
  ) {
    return undefined;
  }
  const isCall =
    isInvocation(candidate.lead) ||
    (candidate.lead?.kind === 'arrow' && !unknownStageIn(prompt, reading));
  // The general prompt may well speak of a tool that only a later stage has.
  const isImpossible = stage
    ? !placesOf(prompt, candidate).some((other) => canCall(agent, other, name))
    : holdsEverywhere(prompt, candidate) && stagesThatCannotCall(agent, name).length > 0;
  return isCall && isImpossible ? name : undefined;
}

export function stagesThatCannotCall(agent: Agent, name: string): Stage[] {
  return listeningStages(agent).filter((stage) => !canCall(agent, stage, name));
}

/** `Call it a "home_visit"` names a thing, and calls nothing. */
function givesName({ string }: Passage, { lead }: Candidate): boolean {
  return lead?.kind === 'call' && /\b(?:it|them)\b/i.test(string.value.slice(lead.start, lead.end));
}

/** Whether words that name nothing in the file surely mean a tool, and not a person or a value. */
function meansTool({ agent, string }: Passage, candidate: Candidate): boolean {
  const { name, lead, label, wrap, isIdentifier, hasArticle, hasParentheses } = candidate;
  // The model takes the function "book table" for `book_table`.
  if (lead?.kind === 'call' && label === 'tool' && wrap === 'quotes' && name.includes(' ')) {
    return !allTools(agent).some((tool) => foldName(tool.name?.value ?? '') === foldName(name));
  }
  if (!isInvocation(lead) || isTransitionTool(candidate) || !/^[a-z][\w-]*[a-z\d]$/i.test(name)) {
    return false;
  }
  if (label || hasParentheses) {
    const isNamed = hasParentheses || isIdentifier || wrap !== undefined;
    return isNamed && (label ?? 'tool') === 'tool' && !stageNamed(agent, name);
  }
  if (lead?.kind === 'means' && !BY_WAY_OF.test(string.value.slice(lead.start, lead.end))) {
    return false;
  }
  // Most of what follows such a verb is a plain word: "call them", "use what".
  if (!isIdentifier && wrap !== 'code' && !isSnakeCase(name)) {
    return false;
  }
  if (isVariableOf(agent, name) || isToolArgument(agent, name) || wrap === 'brackets') {
    return false;
  }
  const [firstWord = ''] = name.split(/[_-]|(?<=[a-z])(?=[A-Z])/);
  const isAction = isIdentifier && ACTIONS.has(firstWord.toLowerCase());
  if (lead?.kind === 'means') {
    const isThing = NAMES_A_THING.test(name) || (isBlankName(name) && !ONLY_A_VERB.test(name));
    return isAction && !isThing;
  }
  if (lead?.kind === 'use' || hasArticle) {
    return isAction && candidate.endsPhrase && !isBlankName(name);
  }
  return isAction || ((wrap === 'code' || isSnakeCase(name)) && !isBlankName(name));
}

const showsEveryTool = cachedAcrossRenames(
  (agent: Agent): boolean =>
    agent.listsGeneralTools &&
    !agent.stages.some((stage) => isOpaque(agent, stage)) &&
    !hasMcpServers(agent) &&
    allTools(agent).every((tool) => tool.name?.value),
);
