import dialgemSchema from '../../schemas/dialgem.schema.json';
import retellSchema from '../../schemas/retell.schema.json';
import type { Agent } from '../model/agent';
import { propertyOf } from '../syntax/json-node';
import { DIALGEM } from './dialgem';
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

/** A new file is read as Retell, and must still offer the keys that would make it Dialgem. */
const UNDECIDED = {
  ...retellSchema,
  properties: {
    ...retellSchema.properties,
    agent_type: { ...dialgemSchema.properties.agent_type, completionDetail: DIALGEM.label },
    system_prompt: { ...dialgemSchema.properties.system_prompt, completionDetail: DIALGEM.label },
  },
};
