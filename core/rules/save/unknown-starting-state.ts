import { setStart } from '../../edits/stages';
import { stageNamed } from '../../model/stages';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import { createStateFixes, fixBy } from '../fixes';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { nameSpan } from '../spans';
import { adviceOnUnknownStage, hasNamelessStage, nearestStage } from '../unknown-stage';

export const unknownStartingState: GraphRule = {
  id: 'unknown-starting-state',
  severity: 'error',
  reason: 'A call cannot start in a state that does not exist.',
  bad: { ...retellAgent({ name: 'welcome' }), starting_state: 'welcom' },
  good: retellAgent({ name: 'welcome' }),

  checkGraph(context) {
    const { agent } = context;
    const name = agent.start;
    // Without states the field is a leftover, and nothing shows that a platform refuses it.
    if (
      !name ||
      agent.stages.length === 0 ||
      stageNamed(agent, name.value) ||
      hasNamelessStage(agent)
    ) {
      return [];
    }
    const message = `The starting state ${quote(name.value)} does not exist. ${adviceOnUnknownStage(agent, name.value)}`;
    return [{ span: nameSpan(name), message, fixes: () => fixesFor(context, name.value) }];
  },
};

function fixesFor(context: RuleContext, name: string): Fix[] {
  const { agent } = context;
  const nearest = nearestStage(agent, name);
  const start = nearest ?? agent.stages[0]?.label?.value;
  if (start === undefined) {
    return [];
  }
  const title = `${nearest === undefined ? 'Start in' : 'Change to'} ${quote(start)}`;
  return [fixBy(context, title, setStart(agent, start)), ...createStateFixes(context, name)];
}
