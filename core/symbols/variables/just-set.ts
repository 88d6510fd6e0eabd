import type { Agent } from '../../model/agent';
import type { Template } from '../../model/templates';
import { isOpaque } from './effects';
import { namesSetByWork } from './propagation';

export interface JustSet {
  readonly certain: readonly string[];
  /** What a component sets on some way through it, or anything if the file does not show the work. */
  readonly possible: readonly string[];
}

/** Exits are tried once their stage has done its work, and so see the variables that this sets. */
export function namesJustSetFor(agent: Agent, { role, stage }: Template): JustSet {
  if (!stage || (role !== 'operand' && role !== 'edge')) {
    return { certain: [], possible: [] };
  }
  const strength = stage.work.kind === 'enter' ? 'possible' : 'certain';
  return {
    certain: isOpaque(agent, stage) ? [] : namesSetByWork(agent, stage, 'certain'),
    possible: namesSetByWork(agent, stage, strength),
  };
}
