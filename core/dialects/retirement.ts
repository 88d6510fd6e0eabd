import type { Agent } from '../model/agent';
import { nodesAround, stringAt, valueAt } from '../syntax/json-node';
import { RETELL } from './retell';
import { EXPORTED_STATES_KEY } from './wrappers';

/** When Retell stops taking multi-prompt agents. Source: docs.retellai.com/deprecation-notice. */
export const RETIREMENT = { noNewOnes: '2026-12-15', noEdits: '2027-02-01' } as const;

/** Other platforms use the format too, so it takes an export or an LLM's id to tell. */
export function isRetiredByRetell({ dialect, stages, node, root }: Agent): boolean {
  if (dialect !== RETELL || stages.length === 0) {
    return false;
  }
  return (
    Boolean(stringAt(node, 'llm_id')?.value) ||
    nodesAround(root, node.span.start).some((each) => valueAt(each, EXPORTED_STATES_KEY) === node)
  );
}
