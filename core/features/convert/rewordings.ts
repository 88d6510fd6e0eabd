import type { Rewording } from '../../edits/convert/carrier';
import type { Agent } from '../../model/agent';
import { transitionName } from '../../model/stages';
import { occurrencesIn } from '../../symbols/occurrences';
import { indexOfOffset } from '../../syntax/json-string';

export const PREVIOUS_STATE_VARIABLE = 'previous_agent_state';

/** What a flow calls the system variables of states. */
export const RENAMED_VARIABLES: ReadonlyMap<string, string> = new Map([
  ['current_agent_state', 'current_node'],
  [PREVIOUS_STATE_VARIABLE, 'previous_node'],
]);

export interface ReplacedWord extends Rewording {
  readonly old: string;
}

/** The only words that change: a flow has no transition tools, and other names for two variables. */
export function rewordingsIn(agent: Agent): ReplacedWord[] {
  return occurrencesIn(agent).flatMap(({ kind, role, name, span, extent = span, string }) => {
    const renamed = kind === 'variable' && role === 'reference' && RENAMED_VARIABLES.get(name);
    if (renamed) {
      return { string, span, old: name, text: renamed };
    }
    const [start, end] = [extent.start, extent.end].map((each) => indexOfOffset(string, each));
    const old = string.value.slice(start, end);
    return kind === 'state' && role === 'mention' && old === transitionName(name)
      ? { string, span: extent, old, text: `transition to ${name}` }
      : [];
  });
}
