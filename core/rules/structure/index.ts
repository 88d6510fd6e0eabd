import type { AgentRule } from '../rule';
import { cannotEnd } from './cannot-end';
import { emptyEdgeDescription } from './empty-edge-description';
import { endingToolInState } from './ending-tool-in-state';
import { longPrompt } from './long-prompt';
import { misspelledKey } from './misspelled-key';
import { multiJobState } from './multi-job-state';
import { noWayBack } from './no-way-back';
import { plaintextSecret } from './plaintext-secret';
import { transitionNameTooLong } from './transition-name-too-long';
import { unknownRequiredProperty } from './unknown-required-property';
import { unreachableState } from './unreachable-state';
import { unsupportedValue } from './unsupported-value';
import { vagueEdgeDescription } from './vague-edge-description';

export const STRUCTURE_RULES: readonly AgentRule[] = [
  unreachableState,
  cannotEnd,
  unknownRequiredProperty,
  emptyEdgeDescription,
  transitionNameTooLong,
  plaintextSecret,
  misspelledKey,
  unsupportedValue,
  longPrompt,
  noWayBack,
  multiJobState,
  vagueEdgeDescription,
  endingToolInState,
];
