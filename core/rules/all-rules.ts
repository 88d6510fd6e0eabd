import { FILE_RULES } from './file';
import { FLOW_RULES } from './flows';
import type { Rule } from './rule';
import { PROSE_RULES } from './prose';
import { SAVE_RULES } from './save';
import { STRUCTURE_RULES } from './structure';
import { TOOL_RULES } from './tools';
import { VARIABLE_RULES } from './variables';

/** In the manual's order. */
export const RULE_GROUPS: readonly { readonly title: string; readonly rules: readonly Rule[] }[] = [
  { title: 'The file', rules: FILE_RULES },
  { title: 'What the platform refuses', rules: SAVE_RULES },
  { title: 'Variables', rules: VARIABLE_RULES },
  { title: 'Prompts against the graph', rules: PROSE_RULES },
  { title: 'Tools that cannot work', rules: TOOL_RULES },
  { title: 'Conversation flows', rules: FLOW_RULES },
  { title: 'Structure and design', rules: STRUCTURE_RULES },
];

export const RULES: readonly Rule[] = RULE_GROUPS.flatMap((group) => group.rules);
