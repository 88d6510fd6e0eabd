import { isList, isRecord, type JsonValue } from '../../syntax/json-node';
import { scanPlaceholders } from '../../syntax/placeholders';

/** Each `{{…}}` that is still in a text, or in the texts of a value, as it is written. */
export function placeholdersLeftIn(value: JsonValue): string[] {
  if (typeof value === 'string') {
    return scanPlaceholders(value).placeholders.map(({ span }) =>
      value.slice(span.start, span.end),
    );
  }
  if (isList(value)) {
    return value.flatMap(placeholdersLeftIn);
  }
  return isRecord(value) ? Object.values(value).flatMap(placeholdersLeftIn) : [];
}
