import type { Agent } from '../../model/agent';
import { stageAt, toolsIn } from '../../model/stages';
import { withAliases } from '../../symbols/identity';
import {
  definitionsOf,
  occurrenceAt,
  occurrencesAt,
  occurrencesOf,
  type AgentSymbol,
  type Occurrence,
} from '../../symbols/occurrences';
import { compareSpans } from '../../syntax/span';

/** Every occurrence of what is under the cursor. */
export function relatedOccurrences(agent: Agent, offset: number): Occurrence[] {
  const occurrence = occurrenceAt(agent, offset);
  return occurrence ? referencesTo(agent, occurrence) : [];
}

/** By its name and by its id, in the file's order. */
export function referencesTo(agent: Agent, symbol: AgentSymbol): Occurrence[] {
  return withAliases(agent, symbol)
    .flatMap((alias) => occurrencesOf(agent, alias))
    .sort((first, second) => compareSpans(first.span, second.span));
}

/** For a mention that may mean either of two namesakes, the definitions of both. */
export function definitionsAt(agent: Agent, offset: number): Occurrence[] {
  return occurrencesAt(agent, offset).flatMap((symbol) => {
    const definitions = definitionsOf(agent, symbol);
    return symbol.kind === 'tool' ? preferCallable(agent, offset, definitions) : definitions;
  });
}

/** Within a state, a tool's name means the tool that the model can call there, if there is one. */
function preferCallable(agent: Agent, offset: number, definitions: Occurrence[]): Occurrence[] {
  const stage = stageAt(agent, offset);
  const names = new Set(stage && toolsIn(agent, stage).map((tool) => tool.name));
  const callable = definitions.filter(({ string }) => names.has(string));
  return callable.length > 0 ? callable : definitions;
}
