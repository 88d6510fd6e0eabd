import type { Agent } from '../../model/agent';
import { idWithin, type Component } from '../../model/stage';
import { stageById } from '../../model/stages';
import { isList, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { FLOW_KEYS } from '../keys';
import { isWrittenRecord } from '../written-value';
import type { Settings } from './parts';

type NameOf = (id: string) => string | undefined;

/** Gives a name to each id among the settings of a node or a component. */
export function withNames(own: Settings, agent: Agent, within: Component | undefined): Settings {
  const ofNode: NameOf = (id) => stageById(agent, idWithin(within, id))?.title;
  const ofComponent: NameOf = (id) => agent.components.find((each) => each.id === id)?.label?.value;
  const ofTool: NameOf = (id) =>
    [...(within?.tools ?? []), ...agent.sharedTools].find(({ key }) => key?.value === id)?.name
      ?.value;
  const namers = new Map([
    [FLOW_KEYS.startNode, ofNode],
    [FLOW_KEYS.destination, ofNode],
    [FLOW_KEYS.toolId, ofTool],
    [FLOW_KEYS.toolIds, ofTool],
    ['component_id', ofComponent],
  ]);
  const named = (value: JsonValue, nameOf: NameOf | undefined): JsonValue => {
    if (isList(value)) {
      return value.map((item) => named(item, nameOf));
    }
    if (typeof value === 'string') {
      return nameWithId(nameOf?.(value), value);
    }
    return isWrittenRecord(value) ? namedRecord(value) : value;
  };
  const namedRecord = (record: JsonRecord): JsonRecord =>
    Object.fromEntries(
      Object.entries(record).map(([key, value]) => [key, named(value, namers.get(key))]),
    );
  return { ...own, shown: namedRecord(own.settings) };
}

export function nameWithId(name: string | undefined, id: string): string {
  return name && name !== id ? `${name} (${id})` : id;
}
