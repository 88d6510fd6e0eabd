import type { Dialect } from '../model/dialect';
import type { WaitingLine } from '../model/tool';
import { stringAt, type JsonObject } from '../syntax/json-node';
import { FLOW_TRAITS } from './flow-traits';
import { FLOW_KEYS, KEYS } from './keys';
import type { ToolConventions } from './read-tool';

/** Sources: Dialgem's page on multi-prompt agents, and the types of its TypeScript SDK. */
export const DIALGEM: Dialect = {
  id: 'dialgem',
  kind: 'states',
  stageNoun: 'state',
  label: 'Dialgem',
  keys: {
    generalPrompt: 'system_prompt',
    start: KEYS.startingState,
    openingMessage: 'first_message',
    model: 'llm_model',
    temperature: 'temperature',
    toolType: 'kind',
  },
  multiPromptType: 'multi_prompt',
  requiresStartingState: true,
  requiresEdgeDescription: false,
  refusesDuplicateDestinations: false,
  stateToolsReplaceGeneralTools: true,
  fileHoldsGeneralTools: false,
  defaultTemperature: 0.7,
  signatureHeader: 'x-dialgem-signature',
  webhookVariablesKey: 'dynamic_variables',
};

/** Its flows use Retell's keys. How they run is not documented, so we take it to be as in Retell. */
export const DIALGEM_FLOW: Dialect = {
  ...DIALGEM,
  ...FLOW_TRAITS,
  keys: {
    ...DIALGEM.keys,
    generalPrompt: FLOW_KEYS.globalPrompt,
    start: FLOW_KEYS.startNode,
    toolType: 'type',
  },
};

export const DIALGEM_TOOLS: ToolConventions = {
  typeKey: DIALGEM.keys.toolType,
  defaultType: 'custom',
  defaultTimeoutMs: 10_000,
  readWaitingLine,
};

function readWaitingLine(tool: JsonObject): WaitingLine | undefined {
  const text = stringAt(tool, 'speak_during_execution')?.value;
  return text ? { kind: 'fixed', text } : undefined;
}
