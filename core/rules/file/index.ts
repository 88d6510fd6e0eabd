import type { FileRule } from '../rule';
import { duplicateKey } from './duplicate-key';
import { invalidJson } from './invalid-json';
import { retiredAgentType } from './retired-agent-type';
import { severalAgents } from './several-agents';
import { unsupportedFlow } from './unsupported-flow';

export const FILE_RULES: readonly FileRule[] = [
  invalidJson,
  duplicateKey,
  unsupportedFlow,
  severalAgents,
  retiredAgentType,
];
