import type { Agent } from '../../model/agent';
import type { TitleOf } from '../../model/stages';
import { movesLacking } from '../../symbols/variables/gaps';
import { spanOfUse } from '../../symbols/variables/uses';
import { rewordable } from '../renaming';
import type { Report, RuleContext } from '../rule';
import { relatedSetters } from './describe';
import type { UnsetUse } from './unset-uses';
import { giveDefault, passOn } from './variable-fixes';

/** A variable that some or all routes leave unset has the same ways out. */
export function reportUnset(
  context: RuleContext,
  fault: UnsetUse,
  explain: (agent: Agent, fault: UnsetUse, titleOf: TitleOf) => string,
): Report {
  const { agent } = context;
  const { name, place, use } = fault;
  return rewordable(agent, (titleOf) => ({
    span: spanOfUse(use),
    message: explain(agent, fault, titleOf),
    severity: place === 'general' ? 'info' : undefined,
    related: relatedSetters(agent, name, titleOf),
    fixes: () => {
      const edges = typeof place === 'string' ? [] : movesLacking(agent, name, place);
      return [...passOn(context, name, edges), giveDefault(context, name)];
    },
  }));
}
