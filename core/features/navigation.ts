import type { Agent } from '../model/agent';
import { occurrenceAt, occurrencesOf, type Occurrence } from '../symbols/occurrences';

/** Every occurrence of the symbol under the cursor. */
export function relatedOccurrences(agent: Agent, offset: number): Occurrence[] {
  const occurrence = occurrenceAt(agent, offset);
  return occurrence ? occurrencesOf(agent, occurrence) : [];
}

export function definitionsAt(agent: Agent, offset: number): Occurrence[] {
  return relatedOccurrences(agent, offset).filter((each) => each.role === 'definition');
}
