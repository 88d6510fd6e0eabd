import type { Dialect } from '../model/dialect';
import type { WaitingLine } from '../model/tool';
import { booleanAt, stringAt, type JsonObject } from '../syntax/json-node';
import { FLOW_TRAITS } from './flow-traits';
import { FLOW_KEYS, KEYS } from './keys';
import type { ToolConventions } from './read-tool';

/** Sources: retell-sdk 5.66.1, and docs.retellai.com for the token limit and the billing line. */
export const RETELL: Dialect = {
  id: 'retell',
  kind: 'states',
  stageNoun: 'state',
  label: 'Retell',
  keys: {
    generalPrompt: 'general_prompt',
    start: KEYS.startingState,
    openingMessage: 'begin_message',
    model: 'model',
    temperature: 'model_temperature',
    modelConfig: 'model_config',
    toolType: 'type',
  },
  names: {
    pattern: /^[a-zA-Z0-9_-]{1,64}$/,
    rule: 'at most 64 letters (a to z), digits, "_" and "-"',
  },
  requiresStartingState: false,
  requiresEdgeDescription: true,
  refusesDuplicateDestinations: true,
  stateToolsReplaceGeneralTools: false,
  fileHoldsGeneralTools: true,
  tokenLimit: 32_768,
  billingTokens: 4_000,
  defaultModel: 'gpt-5.6-terra',
  defaultTemperature: 0,
  signatureHeader: 'X-Retell-Signature',
  webhookVariablesKey: 'retell_llm_dynamic_variables',
};

export const RETELL_FLOW: Dialect = {
  ...RETELL,
  ...FLOW_TRAITS,
  keys: { ...RETELL.keys, generalPrompt: FLOW_KEYS.globalPrompt, start: FLOW_KEYS.startNode },
};

export const RETELL_TOOLS: ToolConventions = {
  typeKey: RETELL.keys.toolType,
  defaultTimeoutMs: 120_000,
  readWaitingLine,
};

function readWaitingLine(tool: JsonObject): WaitingLine | undefined {
  if (!booleanAt(tool, 'speak_during_execution')) {
    return undefined;
  }
  const text = stringAt(tool, 'execution_message_description')?.value;
  return stringAt(tool, 'execution_message_type')?.value === 'static_text'
    ? { kind: 'fixed', text: text ?? '' }
    : { kind: 'worded', instruction: text };
}
