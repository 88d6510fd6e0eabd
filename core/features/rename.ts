import { readsEveryState, whyBroken, type AgentFile, type Refusal } from '../dialects/agent-file';
import type { Agent } from '../model/agent';
import { whyInvalidName } from '../model/names';
import { stateNamed } from '../model/states';
import { occurrenceAt, occurrencesOf, type Occurrence } from '../symbols/occurrences';
import { escapeContent } from '../syntax/json-string';
import type { TextEdit } from '../syntax/text-edit';
import { quote } from '../syntax/wording';

/** What a rename at the cursor would rename, why it cannot, or nothing if no symbol is there. */
export function prepareRename(file: AgentFile, offset: number): Occurrence | Refusal | undefined {
  const target = file.agent && occurrenceAt(file.agent, offset);
  if (!file.agent || !target) {
    return undefined;
  }
  if (!readsEveryState(file)) {
    return { reason: `A rename could miss references. ${whyBroken(file) ?? ''}` };
  }
  const definitions = occurrencesOf(file.agent, target).filter(({ role }) => role === 'definition');
  if (definitions.length === 0) {
    return { reason: `There is no state named ${quote(target.name)} to rename.` };
  }
  if (definitions.length > 1) {
    return {
      reason: `${quote(target.name)} is defined more than once, so it is unclear which state each edge means. Change one name by hand first.`,
    };
  }
  return target;
}

export function rename(
  file: AgentFile,
  offset: number,
  newName: string,
): TextEdit[] | Refusal | undefined {
  const target = prepareRename(file, offset);
  if (!file.agent || !target || 'reason' in target) {
    return target && 'reason' in target ? target : undefined;
  }
  if (newName === target.name) {
    return [];
  }
  const reason = whyUnusable(file.agent, newName);
  if (reason) {
    return { reason };
  }
  return occurrencesOf(file.agent, target).map(({ span }) => ({
    span,
    text: escapeContent(newName),
  }));
}

function whyUnusable(agent: Agent, name: string): string | undefined {
  return stateNamed(agent, name)
    ? `There is already a state named ${quote(name)}.`
    : whyInvalidName(agent.dialect, 'state', name);
}
