import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';

/** Stands where only the author knows the value. */
export const PLACEHOLDER = 'TODO';

/** A scenario that is yet to be written into a test file. */
export interface Draft {
  /** It gets a number if the file has a scenario of that name. */
  readonly name: string;
  readonly fields: JsonRecord;
}

/** Scenarios to add, and what their reader should know about how they came about. */
export interface Drafts {
  readonly drafts: readonly Draft[];
  readonly notes: readonly string[];
}

/** Leaves out the fields that would say nothing: absent ones, empty lists and empty objects. */
export function withoutEmpty(fields: Readonly<Record<string, JsonValue | undefined>>): JsonRecord {
  return Object.fromEntries(
    Object.entries(fields).filter((entry): entry is [string, JsonValue] => !isEmpty(entry[1])),
  );
}

function isEmpty(value: JsonValue | undefined): boolean {
  return isList(value) || isRecord(value) ? Object.keys(value).length === 0 : value === undefined;
}
