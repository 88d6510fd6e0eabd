import { MASK, maskSecrets, secretsIn } from '../../dialects/secrets';
import { isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import type { Setting } from './change';

/** A value at the end of a path of keys. A list counts as one value. */
export interface Leaf {
  readonly path: readonly string[];
  readonly value: JsonValue;
}

export type MaskFor = (secret: string) => string;

export function leavesOf(settings: JsonRecord, above: readonly string[] = []): Leaf[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    const path = [...above, key];
    return isRecord(value) && Object.keys(value).length > 0
      ? leavesOf(value, path)
      : { path, value };
  });
}

/** The leaf as people see it. */
export function toSetting({ path, value }: Leaf, maskFor: MaskFor = () => MASK): Setting {
  const key = path.join('.');
  if (typeof value !== 'string') {
    return { key, text: maskSecrets(JSON.stringify(value), maskFor) };
  }
  // Most secrets are known only by the key that holds them.
  const property = JSON.stringify({ [path.at(-1) ?? '']: value });
  const valueStart = property.length - JSON.stringify(value).length;
  const text =
    secretsIn(property).length > 0 ? maskSecrets(property, maskFor).slice(valueStart, -2) : value;
  return { key, text };
}
