import type { Dialect } from '../model/dialect';
import type { WaitingLine } from '../model/tool';
import { stringAt, type JsonObject } from '../syntax/json-node';
import type { ToolConventions } from './read-tool';

/** Sources: Dialgem's page on multi-prompt agents, and the types of its TypeScript SDK. */
export const DIALGEM: Dialect = {
  id: 'dialgem',
  label: 'Dialgem',
  keys: {
    generalPrompt: 'system_prompt',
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
