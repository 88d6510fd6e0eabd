import type { AgentRule } from '../rule';
import { duplicateDestination } from './duplicate-destination';
import { duplicateState } from './duplicate-state';
import { duplicateTool } from './duplicate-tool';
import { invalidName } from './invalid-name';
import { invalidShape } from './invalid-shape';
import { missingStartingState } from './missing-starting-state';
import { noStates } from './no-states';
import { selfEdge } from './self-edge';
import { statesNeedMultiPrompt } from './states-need-multi-prompt';
import { tokenLimit } from './token-limit';
import { unknownDestination } from './unknown-destination';
import { unknownStartingState } from './unknown-starting-state';

export const SAVE_RULES: readonly AgentRule[] = [
  invalidShape,
  noStates,
  statesNeedMultiPrompt,
  duplicateState,
  invalidName,
  unknownStartingState,
  missingStartingState,
  unknownDestination,
  duplicateDestination,
  selfEdge,
  duplicateTool,
  tokenLimit,
];
