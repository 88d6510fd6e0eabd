import type { Agent, Stage } from '../../model/agent';
import { propertyOf, type JsonNode, type JsonObject } from '../../syntax/json-node';
import { FLOW_KEYS } from '../keys';
import { stageKeysOf } from '../stage-keys';

/** The agent's object with nothing in it but the way down to one stage. */
export function withStageAlone(agent: Agent, { node, component }: Stage): JsonObject {
  const { list } = stageKeysOf(agent);
  return component
    ? withItemAlone(agent.node, FLOW_KEYS.components, withItemAlone(component.node, list, node))
    : withItemAlone(agent.node, list, node);
}

/** An agent's object, or a component's, with only those items in `list` that are no stages. */
export function withoutStages(holder: JsonObject, list: string): JsonObject {
  const cutDown = (key: string, items: readonly JsonNode[]): readonly JsonNode[] => {
    if (key === FLOW_KEYS.components) {
      return items.map((item) => (item.kind === 'object' ? withoutStages(item, list) : item));
    }
    return key === list ? items.filter(({ kind }) => kind !== 'object') : items;
  };
  const properties = holder.properties.map(({ key, value }) =>
    value?.kind === 'array'
      ? {
          key,
          value: { kind: value.kind, span: value.span, items: cutDown(key.value, value.items) },
        }
      : { key, value },
  );
  return { kind: 'object', span: holder.span, properties };
}

function withItemAlone(holder: JsonObject, list: string, item: JsonNode): JsonObject {
  const key = propertyOf(holder, list)?.key;
  const value: JsonNode = { kind: 'array', span: item.span, items: [item] };
  return { kind: 'object', span: holder.span, properties: key ? [{ key, value }] : [] };
}
