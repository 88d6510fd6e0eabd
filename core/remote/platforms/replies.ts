import { isSafeNumber, LosslessNumber, parse } from 'lossless-json';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';

/** The message ends a sentence, and quotes nothing of the reply. */
export class UnexpectedReply extends Error {}

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly total: number | undefined;
  /** The key of the next page, if there is one. */
  readonly next: string | undefined;
}

/** A number that a double would round keeps its digits, and `writeJson` writes them. */
export function parseReply(text: string): JsonValue {
  try {
    return parse(text, undefined, {
      parseNumber: (digits) => (isSafeNumber(digits) ? Number(digits) : new LosslessNumber(digits)),
      onDuplicateKey: ({ newValue }) => newValue,
    }) as JsonValue;
  } catch {
    throw new UnexpectedReply('its reply is not JSON.');
  }
}

export function asRecord(value: JsonValue | undefined): JsonRecord {
  if (!isRecord(value)) {
    throw new UnexpectedReply('an object is missing from its reply.');
  }
  return value;
}

export function asRecords(value: JsonValue | undefined): JsonRecord[] {
  if (!isList(value)) {
    throw new UnexpectedReply('a list is missing from its reply.');
  }
  return value.map(asRecord);
}

/** An id goes into the path of a request, where dots alone would lead elsewhere. */
export function isId(value: JsonValue | undefined): value is string {
  return typeof value === 'string' && !/^\.*$/.test(value);
}

/** How a message names what was asked for: `agent "a1"`, or `agent "a1" at version "prod"`. */
export function subjectOf(noun: string, id: string, version?: string | number): string {
  const at = version === undefined ? '' : ` at version ${quote(String(version))}`;
  return `${noun} ${quote(id)}${at}`;
}

export function idAt(record: JsonRecord, key: string): string {
  const id = record[key];
  if (!isId(id)) {
    throw new UnexpectedReply(`its reply has no usable ${quote(key)}.`);
  }
  return id;
}

export function textOf(value: JsonValue | undefined): string {
  return typeof value === 'string' ? value : '';
}

export function numberOf(value: JsonValue | undefined): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

/** Both platforms page alike. `ask` sends the request for one page, and lets `take` read it. */
export async function* pagesOf<Item>(
  itemsKey: string,
  itemOf: (row: JsonRecord) => Item,
  ask: (key: string | undefined, take: (reply: JsonValue) => Page<Item>) => Promise<Page<Item>>,
): AsyncGenerator<Page<Item>> {
  const keys = new Set<string>();
  const take = (reply: JsonValue): Page<Item> => {
    const page = asRecord(reply);
    const next = page.has_more === true ? textOf(page.pagination_key) : undefined;
    if (next !== undefined && (next === '' || keys.has(next))) {
      throw new UnexpectedReply('its list goes on, but names no new page.');
    }
    keys.add(next ?? '');
    return { items: asRecords(page[itemsKey]).map(itemOf), total: numberOf(page.total), next };
  };
  let page: Page<Item> | undefined;
  do {
    page = await ask(page?.next, take);
    yield page;
  } while (page.next !== undefined);
}
