import type { Rule } from '../rule';
import { deadEnd } from './dead-end';
import { duplicateEdgeId } from './duplicate-edge-id';
import { emptyInstruction } from './empty-instruction';
import { flowTooLarge } from './flow-too-large';
import { impossibleEdge } from './impossible-edge';
import { noFallback } from './no-fallback';
import { orphanedExample } from './orphaned-example';
import { silentLoop } from './silent-loop';
import { stuckNode } from './stuck-node';
import { unconnectedEdge } from './unconnected-edge';
import { unknownComponent } from './unknown-component';
import { unknownNodeType } from './unknown-node-type';
import { unknownTool } from './unknown-tool';
import { unspokenInstruction } from './unspoken-instruction';
import { unusedTool } from './unused-tool';
import { wrongFixedPrompt } from './wrong-fixed-prompt';

export const FLOW_RULES: readonly Rule[] = [
  unknownNodeType,
  duplicateEdgeId,
  wrongFixedPrompt,
  orphanedExample,
  unknownTool,
  unknownComponent,
  flowTooLarge,
  unconnectedEdge,
  deadEnd,
  noFallback,
  impossibleEdge,
  stuckNode,
  silentLoop,
  emptyInstruction,
  unspokenInstruction,
  unusedTool,
];
