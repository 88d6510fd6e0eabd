import type { JsonRecord } from '../../syntax/json-node';
import { END_CALL } from '../example-parts';

export const FIND_TABLE = { type: 'custom', name: 'find_table', url: 'https://example.com/tables' };

export function agentWith(tool: JsonRecord, prompt = 'Take bookings.'): JsonRecord {
  return { general_prompt: prompt, general_tools: [END_CALL, tool] };
}
