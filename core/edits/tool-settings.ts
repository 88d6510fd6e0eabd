import { SPEAKS_AFTER_KEY } from '../dialects/tool-faults';
import type { Tool } from '../model/tool';
import { stringAt, type JsonArray } from '../syntax/json-node';
import { BLOCKED, replaceValue, setProperty, Verbatim, type Change } from './change';

export function speakAfter({ node }: Tool): readonly Change[] {
  return setProperty(node, SPEAKS_AFTER_KEY, true);
}

/** Blocked unless each item is a pair of a name and a value, and no name repeats. */
export function listAsMap(list: JsonArray): readonly Change[] {
  const entries = list.items.flatMap((item) => {
    const name = stringAt(item, 'key') ?? stringAt(item, 'name');
    const value = stringAt(item, 'value') ?? stringAt(item, 'path');
    const isPair = item.kind === 'object' && item.properties.length === 2;
    return isPair && name && value ? [[name.value, new Verbatim(value)] as const] : [];
  });
  const isWhole = new Map(entries).size === list.items.length;
  return isWhole ? replaceValue(list, Object.fromEntries(entries)) : BLOCKED;
}
