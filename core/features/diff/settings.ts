import type { Settings } from '../../dialects/canonical/parts';
import { MASK } from '../../dialects/secrets';
import { isWrittenRecord, maskOverridden, writtenJson } from '../../dialects/written-value';
import type { JsonRecord, JsonValue } from '../../syntax/json-node';
import { maskedValue, type MaskFor } from '../output/masked-values';
import type { Setting } from './change';

/** A value at the end of a path of keys. A list counts as one value. */
export interface Leaf {
  readonly path: readonly string[];
  readonly value: JsonValue;
  /** The value with a name before each id, where it may hold ids. */
  readonly shown?: JsonValue;
  /** The keys that tell whether the value is a secret. */
  readonly holders: readonly string[];
}

export function leavesOf({ settings, shown, valueName }: Settings): Leaf[] {
  return leavesBelow(settings, []).map(({ path, value }) => ({
    path,
    value,
    shown: path.reduce<JsonValue | undefined>(childOf, shown),
    holders: valueName === undefined ? path : [valueName, ...path.slice(1)],
  }));
}

/** One side's leaves, with its default for each key that only the other side sets. */
export function leavesBeside(own: Settings, other: Settings): Leaf[] {
  const { settings, defaults = {} } = own;
  const inForce = Object.entries(defaults).filter(([key]) => Object.hasOwn(other.settings, key));
  return leavesOf({ ...own, settings: { ...Object.fromEntries(inForce), ...settings } });
}

/** The leaf as people see it. */
export function toSetting(
  { path, value, shown = value, holders }: Leaf,
  maskFor: MaskFor = () => MASK,
): Setting {
  const masked = maskedValue(maskOverridden(shown, maskFor), holders, maskFor);
  return { key: path.join('.'), text: typeof masked === 'string' ? masked : writtenJson(masked) };
}

function childOf(value: JsonValue | undefined, key: string): JsonValue | undefined {
  return isWrittenRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function leavesBelow(record: JsonRecord, above: readonly string[]): Omit<Leaf, 'holders'>[] {
  return Object.entries(record).flatMap(([key, value]) => {
    const path = [...above, key];
    return isWrittenRecord(value) && Object.keys(value).length > 0
      ? leavesBelow(value, path)
      : { path, value };
  });
}
