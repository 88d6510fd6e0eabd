import { MASK, maskSecrets, secretsIn } from '../../dialects/secrets';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';

export type MaskFor = (secret: string) => string;

/** The keys under which a schema holds a value of the parameter that it describes. */
const SCHEMA_VALUES = new Set(['const', 'default']);

/** A value with its secrets masked. Most are known only by the keys that lead to them. */
export function maskedValue(
  value: JsonValue,
  path: readonly string[],
  maskFor?: MaskFor,
): JsonValue {
  if (isList(value)) {
    return value.map((item) => maskedValue(item, path, maskFor));
  }
  if (isRecord(value)) {
    return maskedRecord(value, path, maskFor);
  }
  const holder = path.findLast((key) => !SCHEMA_VALUES.has(key)) ?? '';
  return typeof value === 'string' ? maskedText(value, holder, maskFor) : value;
}

export function maskedRecord(
  record: JsonRecord,
  path: readonly string[] = [],
  maskFor?: MaskFor,
): JsonRecord {
  // A header may be written as a pair, with its name beside its value.
  const nameOfPair = [record.key, record.name].find((name) => typeof name === 'string');
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => {
      const holder = key === 'value' ? (nameOfPair ?? key) : key;
      return [key, maskedValue(value, [...path, holder], maskFor)];
    }),
  );
}

export function maskedText(text: string, holder: string, maskFor: MaskFor = () => MASK): string {
  const property = JSON.stringify({ [holder]: text });
  const textStart = property.length - JSON.stringify(text).length;
  // Only a scheme such as "Bearer" may stand before a secret that is the whole value.
  const scheme = /^\w+ +/.exec(text)?.[0] ?? '';
  const isSecret = secretsIn(property).some(
    (secret) => secret.holder === holder && secret.span.start === textStart + scheme.length,
  );
  return isSecret ? scheme + maskFor(text.slice(scheme.length)) : maskSecrets(text, maskFor);
}
