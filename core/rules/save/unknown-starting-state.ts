import { replaceString } from '../../edits/change';
import { stagesWithin } from '../../model/components';
import { idWithin, type Component } from '../../model/stage';
import { stageById } from '../../model/stages';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import { createStateFixes, fixBy } from '../fixes';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { nameSpan } from '../spans';
import { adviceOnUnknownStage, hasNamelessStage, keyOf, nearestStage } from '../unknown-stage';

export const unknownStartingState: GraphRule = {
  id: 'unknown-starting-state',
  severity: 'error',
  suggestsStages: true,
  reason: 'A call cannot start in a state that does not exist.',
  bad: { ...retellAgent({ name: 'welcome' }), starting_state: 'welcom' },
  good: retellAgent({ name: 'welcome' }),

  checkGraph(context) {
    const { agent } = context;
    return [undefined, ...agent.components].flatMap((scope) => {
      const name = (scope ?? agent).start;
      // Without states the field is a leftover, and nothing shows that a platform refuses it.
      const hasStages =
        stagesWithin(agent, scope).length > 0 ||
        (agent.dialect.kind === 'flow' && agent.stagesNode);
      if (
        !name ||
        !hasStages ||
        stageById(agent, idWithin(scope, name.value)) ||
        hasNamelessStage(agent)
      ) {
        return [];
      }
      const message = `The starting ${agent.dialect.stageNoun} ${quote(name.value)} does not exist. ${adviceOnUnknownStage(agent, name.value, scope)}`;
      return { span: nameSpan(name), message, fixes: () => fixesFor(context, name, scope) };
    });
  },
};

function fixesFor(context: RuleContext, name: JsonString, scope: Component | undefined): Fix[] {
  const { agent } = context;
  const nearest = nearestStage(agent, name.value, scope);
  const start = nearest ?? stagesWithin(agent, scope)[0];
  if (!start) {
    return [];
  }
  const title = `${nearest ? 'Change to' : 'Start in'} ${quote(start.title)}`;
  return [
    fixBy(context, title, replaceString(name, keyOf(start))),
    ...(scope ? [] : createStateFixes(context, name.value)),
  ];
}
