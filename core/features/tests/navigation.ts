import type { Agent } from '../../model/agent';
import { occurrencesOf, type AgentSymbol, type Occurrence } from '../../symbols/occurrences';

/** A variable that the call is given has no definition, so it leads to where it is read. */
export function definitionsFromTest(agent: Agent, symbol: AgentSymbol): Occurrence[] {
  const occurrences = occurrencesOf(agent, symbol);
  const definitions = occurrences.filter(({ role }) => role === 'definition');
  return definitions.length === 0 && symbol.kind === 'variable'
    ? occurrences.filter(({ role }) => role === 'reference')
    : definitions;
}
