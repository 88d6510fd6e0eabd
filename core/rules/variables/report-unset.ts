import { movesLacking } from '../../symbols/variables/gaps';
import { spanOfUse } from '../../symbols/variables/uses';
import type { Report, RuleContext } from '../rule';
import { relatedSetters } from './describe';
import type { UnsetUse } from './unset-uses';
import { giveDefault, passOn } from './variable-fixes';

/** A variable that some or all routes leave unset has the same ways out. */
export function reportUnset(context: RuleContext, fault: UnsetUse, message: string): Report {
  const { agent } = context;
  const { name, place, use } = fault;
  return {
    span: spanOfUse(use),
    message,
    severity: place === 'general' ? 'info' : undefined,
    related: relatedSetters(agent, name),
    fixes: () => {
      const edges = typeof place === 'string' ? [] : movesLacking(agent, name, place);
      return [...passOn(context, name, edges), giveDefault(context, name)];
    },
  };
}
