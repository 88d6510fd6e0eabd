import dialgemSchema from '../../schemas/dialgem.schema.json';
import dialgemFlowSchema from '../../schemas/flow-dialgem.schema.json';
import retellFlowSchema from '../../schemas/flow-retell.schema.json';
import flowSchema from '../../schemas/flow.schema.json';
import retellSchema from '../../schemas/retell.schema.json';
import type { Agent } from '../model/agent';
import type { Dialect } from '../model/dialect';
import { propertyOf } from '../syntax/json-node';
import { DIALGEM } from './dialgem';
import { KEYS } from './keys';
import { RETELL } from './retell';

type SchemaFile = `${Dialect['id'] | 'flow' | `flow-${Dialect['id']}`}.schema.json`;

/** By the names under which they refer to each other. */
export const SCHEMA_FILES: Readonly<Record<SchemaFile, object>> = {
  'retell.schema.json': retellSchema,
  'dialgem.schema.json': dialgemSchema,
  'flow.schema.json': flowSchema,
  'flow-retell.schema.json': retellFlowSchema,
  'flow-dialgem.schema.json': dialgemFlowSchema,
};

export function schemaFileOf({ id, kind }: Dialect): SchemaFile {
  return kind === 'flow' ? `flow-${id}.schema.json` : `${id}.schema.json`;
}

/** The schema whose keys and values to offer in an agent. The same object for the same schema. */
export function schemaFor({ dialect, node }: Agent): object {
  if (dialect !== RETELL) {
    return SCHEMA_FILES[schemaFileOf(dialect)];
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
