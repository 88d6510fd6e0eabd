import { readJson } from '../../../core/runtime/tools/json-text';
import { writeJson } from '../../../core/syntax/exact-json';
import type { Refusal } from '../../../core/syntax/refusal';
import { quote } from '../../../core/syntax/wording';
import type { WalkField } from '../../../core/chat/protocol';

/** What was typed into the fields, as the JSON that a model would write. Blank ones are left out. */
export function argumentsFrom(
  fields: readonly WalkField[],
  typed: ReadonlyMap<string, string>,
): string | Refusal {
  const entries: [string, unknown][] = [];
  for (const field of fields) {
    const text = typed.get(field.name) ?? '';
    if (text.trim() === '') {
      continue;
    }
    const value = valueOf(field, text);
    if (value === undefined) {
      const wanted = field.kind === 'number' ? 'a number' : 'JSON, such as ["a"] or {"a": 1}';
      return { reason: `${quote(field.name)} needs ${wanted}.` };
    }
    entries.push([field.name, value]);
  }
  return writeJson(Object.fromEntries(entries));
}

function valueOf({ kind, choices }: WalkField, text: string): unknown {
  if (kind === 'json' || choices) {
    const json = readJson(text);
    return 'value' in json ? json.value : undefined;
  }
  if (kind === 'number') {
    const number = /^\s*-?\d+\s*$/.test(text) ? BigInt(text) : Number(text);
    return Number.isFinite(Number(number)) ? number : undefined;
  }
  return text;
}
