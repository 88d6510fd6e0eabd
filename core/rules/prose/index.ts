import type { AgentRule } from '../rule';
import { missingEdge } from './missing-edge';
import { promptNotChecked } from './prompt-not-checked';
import { spokenBlank } from './spoken-blank';
import { unavailableTool } from './unavailable-tool';
import { unknownStateMention } from './unknown-state-mention';

export const PROSE_RULES: readonly AgentRule[] = [
  unknownStateMention,
  missingEdge,
  unavailableTool,
  spokenBlank,
  promptNotChecked,
];
