import type { Agent } from '../../model/agent';
import type { TitleOf } from '../../model/stages';
import { namesSetByRun } from '../../symbols/variables/effects';
import { PREVIOUS_STATE } from '../../symbols/variables/standing';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import type { GraphRule } from '../rule';
import { consequenceAt, whereSet } from './describe';
import { edgeWithGuests, USES_GUESTS } from './example-parts';
import { unsetUses, type UnsetUse } from './unset-uses';
import { reportUnset } from './report-unset';

const welcomeWith = (prompt: string) =>
  retellAgent(
    { name: 'welcome', state_prompt: prompt, edges: [edgeWithGuests('booking')] },
    USES_GUESTS,
  );

export const unsetVariable: GraphRule = {
  id: 'unset-variable',
  severity: 'warning',
  reason:
    'The file sets this variable, but on no route to the state that uses it. The platform leaves ' +
    '`{{name}}` in the text, and the model asks again or makes a value up. The opening message ' +
    'comes before anything is collected. A test of whether it is set is reported too, since it can never be ' +
    'true. A prompt that names it as the place for an answer is not.',
  bad: welcomeWith('Greet the party of {{guests}}.'),
  good: welcomeWith('Ask how many people are coming.'),

  checkGraph(context) {
    return unsetUses(context, 'never').map((fault) => reportUnset(context, fault, explain));
  },
};

function explain(agent: Agent, { name, place, use, isTest }: UnsetUse, titleOf: TitleOf): string {
  const consequence = consequenceAt(use);
  const setters =
    name === PREVIOUS_STATE ? 'a move to another state' : whereSet(agent, name, titleOf);
  if (place === 'opening') {
    return `${quote(name)} is not set yet when the call opens, so ${consequence}. It is set later, by ${setters}. Give it a default, or list it under "inputs" if it comes with the call.`;
  }
  if (place === 'general') {
    return `${quote(name)} is never set, so ${consequence}. It is set only by ${setters}.`;
  }
  if (use.template.equation && namesSetByRun(agent, place).includes(name)) {
    return `${quote(titleOf(place))} does not wait for its result, so ${quote(name)} is not set yet, and ${consequence}. Make the node wait.`;
  }
  if (isTest) {
    return `No route to ${quote(titleOf(place))} sets ${quote(name)}, so this test never finds a value. It is set only by ${setters}. Set it before this ${agent.dialect.stageNoun}, or list it under "inputs" if it comes with the call.`;
  }
  return `No route to ${quote(titleOf(place))} sets ${quote(name)}, so ${consequence}. It is set only by ${setters}. Set it before this ${agent.dialect.stageNoun}, give it a default, or list it under "inputs" if it comes with the call.`;
}
