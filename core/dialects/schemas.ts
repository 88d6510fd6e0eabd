import dialgemSchema from '../../schemas/dialgem.schema.json';
import retellSchema from '../../schemas/retell.schema.json';
import type { Agent } from '../model/agent';
import { propertyOf } from '../syntax/json-node';
import { DIALGEM } from './dialgem';
import { KEYS } from './keys';
import { RETELL } from './retell';

/** The schema whose keys and values to offer in an agent. The same object for the same schema. */
export function schemaFor({ dialect, node }: Agent): object {
  if (dialect === DIALGEM) {
    return dialgemSchema;
  }
  const { generalPrompt, openingMessage, model, modelConfig = model } = RETELL.keys;
  const isSurelyRetell = [generalPrompt, openingMessage, model, modelConfig].some((key) =>
    propertyOf(node, key),
  );
  return isSurelyRetell ? retellSchema : UNDECIDED;
}

/** Whether the keys of the object at this path are the names of parameters. */
export function isParameterMap(path: readonly (string | number)[]): boolean {
  // In `properties.properties`, the second is a parameter of that name.
  const depth = path.length - 1 - path.findLastIndex((step) => step !== 'properties');
  return depth % 2 === 1 && path.includes(KEYS.parameters);
}

/** A new file is read as Retell, and must still offer the keys that would make it Dialgem. */
const UNDECIDED = {
  ...retellSchema,
  properties: {
    ...retellSchema.properties,
    agent_type: { ...dialgemSchema.properties.agent_type, completionDetail: DIALGEM.label },
    system_prompt: { ...dialgemSchema.properties.system_prompt, completionDetail: DIALGEM.label },
  },
};
