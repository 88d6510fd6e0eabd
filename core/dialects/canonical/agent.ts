import type { Agent } from '../../model/agent';
import type { JsonTree } from '../../syntax/json-tree';
import { wrapperSettings } from '../wrapper-settings';
import { canonicalFlow } from './flow';
import type { CanonicalAgent } from './parts';
import { sortOut } from './settings';
import { canonicalStates } from './states';

const BODIES = { states: canonicalStates, flow: canonicalFlow };

export function canonicalAgent(agent: Agent, tree: JsonTree): CanonicalAgent {
  const { dialect } = agent;
  const wrapper = wrapperSettings(tree, agent.node);
  return {
    dialect,
    wrapper: wrapper && sortOut(dialect, 'wrapper', wrapper, { strings: [] }),
    prompt: agent.generalPrompt?.value ?? '',
    ...BODIES[dialect.kind]({ dialect, text: tree.text }, agent),
  };
}
