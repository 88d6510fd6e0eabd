import { hasUnreadExit } from '../../dialects/unread-exits';
import { addEdge, destinationTest } from '../../edits/edges';
import type { Stage } from '../../model/agent';
import { labelOf, stageNamed } from '../../model/stages';
import { isMovement } from '../../symbols/mentions/leads';
import type { Passage, Reading } from '../../symbols/mentions/passages';
import { settingsOf } from '../../symbols/mentions/setting';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { asGuess, fixBy } from '../fixes';
import type { StageRule, Fix, RuleContext } from '../rule';
import { keyOf } from '../unknown-stage';
import { faultyOrders, isTransitionTool, placeOf } from './orders';
import { leadsTo } from './reach';

const WELCOME = { name: 'welcome', edges: [edgeTo('booking')] };
const BOOKING = { name: 'booking', state_prompt: 'If they want no table, transition to welcome.' };

export const missingEdge: StageRule = {
  id: 'missing-edge',
  severity: 'warning',
  reason:
    "The model can only move along a state's edges. Told to go anywhere else, it stays where it is " +
    'or takes a wrong edge. Prohibitions, descriptions and references back are not orders. ' +
    'Nor is a plain word, as in "go to billing", which may be ordinary English: to have it ' +
    'checked, write `[billing]`, "the billing state" or "transition to billing".',
  bad: retellAgent(WELCOME, BOOKING),
  good: retellAgent(WELCOME, { ...BOOKING, edges: [edgeTo('welcome', 'They want no table.')] }),

  checkStage(context, stage) {
    const orders = stage ? faultyOrders(context.agent, stage, unconnectedStage) : [];
    if (!stage || orders.length === 0 || hasUnreadExit(context.agent, stage)) {
      return [];
    }
    return orders.map((order) => ({
      ...placeOf(order),
      message: `The prompt sends the model to ${quote(stageNamed(context.agent, order.name)?.title ?? order.name)}, but ${quote(labelOf(stage))} has no edge there, so the model cannot go. Add the edge, or change the prompt.`,
      fixes: () => addEdgeFixes(context, stage, order.name).map(asGuess),
    }));
  },
};

function unconnectedStage(prompt: Passage, reading: Reading): string | undefined {
  const { agent, stage } = prompt;
  const name = destinationIn(reading);
  if (
    !stage ||
    name === undefined ||
    name === stage.id ||
    name === stage.title ||
    leadsTo(agent, stage, name)
  ) {
    return undefined;
  }
  const isFromElsewhere = settingsOf(prompt, reading.candidate).some((other) =>
    leadsTo(agent, other, name),
  );
  return isFromElsewhere ? undefined : name;
}

function destinationIn({ candidate, meanings: [meaning, rival] }: Reading): string | undefined {
  const { lead, label, wrap } = candidate;
  if (meaning?.kind !== 'state' || rival) {
    return undefined;
  }
  const isMove = isMovement(lead) || lead?.kind === 'arrow' || isTransitionTool(candidate);
  // "The Booking state" is too loosely spelled to rewrite unasked, but it means the state.
  const isSure = !meaning.isDoubtful || label === 'state' || wrap === 'brackets';
  return isMove && isSure ? meaning.name : undefined;
}

function addEdgeFixes(context: RuleContext, stage: Stage, name: string): Fix[] {
  const target = stageNamed(context.agent, name);
  return target &&
    target.component === stage.component &&
    destinationTest(context.agent, stage)(keyOf(target))
    ? [
        fixBy(
          context,
          `Add an edge to ${quote(target.title)}`,
          addEdge(context.agent, stage, keyOf(target)),
        ),
      ]
    : [];
}
