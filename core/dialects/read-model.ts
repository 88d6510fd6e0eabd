import type { Agent } from '../model/agent';
import type { Dialect } from '../model/dialect';
import { numberAt, objectAt, stringAt, type JsonObject } from '../syntax/json-node';

/** Retell's deprecation notice: where `model_config` is set, the older temperature is ignored. */
export function readModel(
  node: JsonObject,
  { keys, defaultTemperature }: Dialect,
): Pick<Agent, 'model' | 'temperature'> {
  const config = keys.modelConfig ? objectAt(node, keys.modelConfig) : undefined;
  const model = stringAt(objectAt(config, 'primary'), 'model') ?? stringAt(node, keys.model);
  const temperature = config ? numberAt(config, 'temperature') : numberAt(node, keys.temperature);
  return { model: model?.value, temperature: temperature ?? defaultTemperature };
}
