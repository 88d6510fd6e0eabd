import { quote } from '../../../core/syntax/wording';
import type { WalkField } from '../../chat/protocol';

/** What was typed into the fields, as the JSON that a model would write. Blank ones are left out. */
export function argumentsFrom(
  fields: readonly WalkField[],
  typed: ReadonlyMap<string, string>,
): string | { readonly reason: string } {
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
  return JSON.stringify(Object.fromEntries(entries));
}

function valueOf({ kind, choices }: WalkField, text: string): unknown {
  if (kind === 'json' || choices) {
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  }
  if (kind === 'number') {
    return Number.isFinite(Number(text)) ? Number(text) : undefined;
  }
  return text;
}
