import type { Settings } from '../../dialects/canonical';
import { isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { maskedValue, type MaskFor } from '../masked-values';
import type { Setting } from './change';

/** A value at the end of a path of keys. A list counts as one value. */
export interface Leaf {
  readonly path: readonly string[];
  readonly value: JsonValue;
}

export function leavesOf(settings: JsonRecord, above: readonly string[] = []): Leaf[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    const path = [...above, key];
    return isRecord(value) && Object.keys(value).length > 0
      ? leavesOf(value, path)
      : { path, value };
  });
}

/** One side's leaves, with its default for each key that only the other side sets. */
export function leavesBeside({ settings, defaults = {} }: Settings, other: Settings): Leaf[] {
  const inForce = Object.entries(defaults).filter(([key]) => Object.hasOwn(other.settings, key));
  return leavesOf({ ...Object.fromEntries(inForce), ...settings });
}

/** The leaf as people see it. */
export function toSetting({ path, value }: Leaf, maskFor?: MaskFor): Setting {
  const shown = maskedValue(value, path, maskFor);
  return { key: path.join('.'), text: typeof shown === 'string' ? shown : JSON.stringify(shown) };
}
