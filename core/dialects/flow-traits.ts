import type { Dialect } from '../model/dialect';

/** What holds of a conversation flow on either platform. */
export const FLOW_TRAITS = {
  kind: 'flow',
  stageNoun: 'node',
  multiPromptType: undefined,
  requiresStartingState: false,
  requiresEdgeDescription: true,
  refusesDuplicateDestinations: false,
  stateToolsReplaceGeneralTools: false,
  fileHoldsGeneralTools: true,
} as const satisfies Partial<Dialect>;
