import type { JsonRecord } from '../../syntax/json-node';
import { edgeTo, retellAgent } from '../example-parts';

export const USES_GUESTS = { name: 'booking', state_prompt: 'Find a table for {{guests}} people.' };

export function edgeWithGuests(destination: string, required = ['guests']): JsonRecord {
  const parameters = { type: 'object', properties: { guests: { type: 'integer' } }, required };
  return { ...edgeTo(destination), parameters };
}

/** An agent whose one edge passes `guests` to a state with this prompt. */
export function bookingAgent(prompt: string): JsonRecord {
  return retellAgent(
    { name: 'welcome', edges: [edgeWithGuests('booking')] },
    { name: 'booking', state_prompt: prompt },
  );
}
