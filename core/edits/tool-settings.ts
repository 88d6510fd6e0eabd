import { FLOW_KEYS, KEYS } from '../dialects/keys';
import { SPEAKS_AFTER_KEY } from '../dialects/tool-faults';
import type { Stage } from '../model/agent';
import type { Tool } from '../model/tool';
import { stringAt, type JsonArray } from '../syntax/json-node';
import { BLOCKED, replaceValue, setProperty, setWithin, Verbatim, type Change } from './change';

export function speakAfter({ node }: Tool): readonly Change[] {
  return setProperty(node, SPEAKS_AFTER_KEY, true);
}

export function speakOnArrival({ node }: Stage): readonly Change[] {
  return setProperty(node, FLOW_KEYS.speaks, true, [FLOW_KEYS.instruction]);
}

/** Stores the field of this name in the tool's result. */
export function storeFromResult({ node }: Tool, name: string): readonly Change[] {
  return setWithin(node, KEYS.responseVariables, { key: name, value: name });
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
