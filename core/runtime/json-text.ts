import { isRecord, type JsonRecord } from '../syntax/json-node';
import { messageOf } from './interruption';

/** The value in a text that may have been saved with a byte order mark, or why there is none. */
export function readJson(text: string): { readonly value: unknown } | { readonly reason: string } {
  try {
    return { value: JSON.parse(text.replace(/^\uFEFF/, '')) };
  } catch (error) {
    return { reason: `The file is not JSON: ${messageOf(error)}` };
  }
}

/** Nothing if the text is not JSON, or is JSON for something other than an object. */
export function parseRecord(text: string): JsonRecord | undefined {
  const json = readJson(text);
  return 'value' in json && isRecord(json.value) ? json.value : undefined;
}
