import { addEdge, destinationTest } from '../../edits/edges';
import { addStage } from '../../edits/stages';
import type { Agent } from '../../model/agent';
import { whyInvalidName } from '../../model/names';
import { cachedPerNames } from '../../symbols/bases';
import { isToolName } from '../../symbols/mentions/names';
import { stageOccurrences } from '../../symbols/occurrences';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { asGuess, createStateFixes, fixBy } from '../fixes';
import type { StageRule, Fix, RuleContext } from '../rule';
import { adviceOnUnknownTitle, hasNamelessStage, nearestStage } from '../unknown-stage';
import { changeNameFix, faultyOrders, placeOf, speakerOf, type Order } from './orders';
import { unknownStageIn } from './state-orders';

const agentSaying = (prompt: string) =>
  retellAgent(
    { name: 'welcome', state_prompt: prompt, edges: [edgeTo('booking')] },
    { name: 'booking' },
  );

export const unknownStateMention: StageRule = {
  id: 'unknown-state-mention',
  severity: 'warning',
  suggestsStages: true,
  reason:
    'The prompt sends the model to a state that does not exist, often one that was renamed or ' +
    'removed. The platform does not read prompts, so it accepts the file, and the model has to guess.',
  bad: agentSaying('If they want a table -> [bookings]'),
  good: agentSaying('If they want a table -> [booking]'),

  checkStage(context, stage) {
    const { agent } = context;
    const orders = hasNamelessStage(agent) ? [] : faultyOrders(agent, stage, unknownStageIn);
    // A name that an edge or the starting state also has is reported there.
    return orders
      .filter(({ name }) => !namesReferredTo(agent).has(name))
      .map((order) => ({
        ...placeOf(order),
        message: explain(agent, order),
        fixes: () => fixesFor(context, order),
      }));
  },
};

const namesReferredTo = cachedPerNames(
  (agent) => new Set(stageOccurrences(agent).map(({ name }) => name)),
);

function explain(agent: Agent, order: Order): string {
  const { name } = order;
  const { stageNoun } = agent.dialect;
  const start = `${speakerOf(order)} sends the model to ${quote(name)}, which is`;
  if (isToolName(agent, name)) {
    return `${start} a tool and not a ${stageNoun}. Tell the model to call it, or name a ${stageNoun}.`;
  }
  return `${start} not a ${stageNoun}. ${adviceOnUnknownTitle(agent, name)}`;
}

function fixesFor(context: RuleContext, order: Order): Fix[] {
  const { agent } = context;
  const { name, prompt } = order;
  const nearest = nearestStage(agent, name);
  const changes = nearest ? [changeNameFix(context, order, nearest.title)] : [];
  const { stage } = prompt;
  // A node's id is not its name, and the prompt gives only the name.
  if (agent.dialect.kind === 'flow') {
    return changes;
  }
  if (
    !stage ||
    whyInvalidName(agent.dialect, 'state', name) ||
    !destinationTest(agent, stage)(name)
  ) {
    return [...changes, ...createStateFixes(context, name).map(asGuess)];
  }
  const creation = [...addStage(agent, name), ...addEdge(context.agent, stage, name)];
  return [
    ...changes,
    asGuess(fixBy(context, `Create the state ${quote(name)} and an edge to it`, creation)),
  ];
}
