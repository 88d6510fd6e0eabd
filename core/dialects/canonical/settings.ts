import type { Dialect } from '../../model/dialect';
import type { Tool } from '../../model/tool';
import { isList, type JsonObject, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { KEYS } from '../keys';
import { defaultsOf, saysNothing, withoutBookkeeping, type Holder } from '../platform-defaults';
import { isWrittenRecord, writtenRecord } from '../written-value';
import type { CanonicalPart, Settings } from './parts';

export interface Source {
  readonly dialect: Dialect;
  readonly text: string;
}

/** The keys that have a field of their own, provided that they are of the right type. */
interface OwnFields {
  readonly strings: readonly string[];
  readonly lists?: readonly string[];
}

export function canonicalTool(source: Source, tool: Tool): CanonicalPart {
  return {
    name: tool.name?.value ?? '',
    ...settingsOf(source, 'tool', tool.node, { strings: [KEYS.name] }),
  };
}

export function settingsOf(
  { dialect, text }: Source,
  holder: Holder,
  node: JsonObject,
  own: OwnFields,
): Settings {
  return sortOut(dialect, holder, withoutBookkeeping(holder, writtenRecord(node, text)), own);
}

/** Only a holder's own null sets nothing. One further in, such as `"const": null`, is a value. */
export function sortOut(
  dialect: Dialect,
  holder: Holder,
  written: JsonRecord,
  { strings, lists = [] }: OwnFields,
): Settings {
  const defaults = defaultsOf(dialect, holder, written);
  const isRedundant = ([key, value]: [string, JsonValue]): boolean =>
    saysNothing(key, value, defaults) ||
    (strings.includes(key) && value === '') ||
    (lists.includes(key) && isList(value) && value.length === 0);
  const meaningful = Object.entries(written).filter((entry) => !isRedundant(entry));
  const settings = meaningful.flatMap(([key, value]): [string, JsonValue][] => {
    if (lists.includes(key) && isList(value)) {
      const strays = value.filter((item) => !isWrittenRecord(item));
      return strays.length > 0 ? [[key, strays]] : [];
    }
    return strings.includes(key) && typeof value === 'string' ? [] : [[key, value]];
  });
  return {
    settings: Object.fromEntries(settings),
    defaults,
    spelling: {
      redundant: Object.fromEntries(Object.entries(written).filter(isRedundant)),
      meaningful: meaningful.map(([key]) => key),
    },
  };
}

export function without(record: JsonRecord, ...keys: readonly string[]): JsonRecord {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}

/** Adds a key, made up for notes, that may be written in several ways with one meaning. */
export function withSpelling(
  own: Settings,
  key: string,
  { value, isRedundant }: { readonly value: JsonValue | undefined; readonly isRedundant: boolean },
): Settings {
  const { redundant = {}, meaningful = [] } = own.spelling ?? {};
  if (value === undefined) {
    return own;
  }
  const spelling = isRedundant
    ? { redundant: { ...redundant, [key]: value }, meaningful }
    : { redundant, meaningful: [...meaningful, key] };
  return { ...own, spelling };
}
