import type { Rule } from '../rule';
import { deadAir } from './dead-air';
import { listForMap } from './list-for-map';
import { retiredTool } from './retired-tool';
import { transferWithoutDestination } from './transfer-without-destination';
import { unknownToolType } from './unknown-tool-type';
import { unusableToolUrl } from './unusable-tool-url';

export const TOOL_RULES: readonly Rule[] = [
  deadAir,
  transferWithoutDestination,
  unknownToolType,
  unusableToolUrl,
  listForMap,
  retiredTool,
];
