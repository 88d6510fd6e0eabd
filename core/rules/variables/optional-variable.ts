import { makeRequired } from '../../edits/variables';
import type { Stage } from '../../model/agent';
import { parameterOn } from '../../symbols/variables/effects';
import { optionalSetters } from '../../symbols/variables/routes';
import { spanOfUse } from '../../symbols/variables/uses';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { GraphRule, Fix, Report, RuleContext } from '../rule';
import { nameSpan } from '../spans';
import { consequenceAt, describeExit } from './describe';
import { edgeWithGuests, USES_GUESTS } from './example-parts';
import { unsetUses, type UnsetUse } from './unset-uses';
import { MAX_RELATED } from './use-groups';
import { giveDefault } from './variable-fixes';

const requiring = (names: string[]) =>
  retellAgent({ name: 'welcome', edges: [edgeWithGuests('booking', names)] }, USES_GUESTS);

export const optionalVariable: GraphRule = {
  id: 'optional-variable',
  only: 'states',
  severity: 'info',
  reason:
    'Every route to this state has an edge that passes the variable, but on at least one it is ' +
    'not in `required`. The model may take that edge without it.',
  bad: requiring([]),
  good: requiring(['guests']),

  checkGraph(context) {
    return unsetUses(context, 'optional').flatMap((fault) =>
      typeof fault.place === 'string' ? [] : report(context, fault, fault.place),
    );
  },
};

function report(context: RuleContext, { name, use }: UnsetUse, stage: Stage): Report {
  const moves = optionalSetters(context.agent, name, stage);
  const where = moves[0] ? describeExit(moves[0].from, moves[0].exit) : 'an earlier edge';
  return {
    span: spanOfUse(use),
    message: `${quote(name)} is optional on ${where}. If the model leaves it out, ${consequenceAt(use)}. Make it required, or give it a default.`,
    related: moves
      .slice(0, MAX_RELATED)
      .flatMap(({ exit }) => parameterOn(exit, name) ?? [])
      .map((parameter) => ({ span: nameSpan(parameter.name), message: 'Not in "required".' })),
    fixes: () => [requireBefore(context, name, stage), giveDefault(context, name)],
  };
}

function requireBefore(context: RuleContext, name: string, stage: Stage): Fix {
  const moves = optionalSetters(context.agent, name, stage, Infinity);
  const changes = moves.flatMap(({ exit }) =>
    exit.parameters ? makeRequired(exit.parameters, name) : [],
  );
  const where = moves.length > 1 ? ` on ${moves.length} edges` : '';
  return fixBy(context, `Make ${quote(name)} required${where}`, changes);
}
