import { hasUnreadExit } from '../../dialects/unread-exits';
import { addEdge, destinationTest } from '../../edits/edges';
import type { Agent, Stage } from '../../model/agent';
import { linksOutOf } from '../../model/routes';
import { firstStage, stageNamed } from '../../model/stages';
import { isTransitionTool } from '../../symbols/mentions/candidates';
import { isMovement } from '../../symbols/mentions/leads';
import type { Passage, Reading } from '../../symbols/mentions/passages';
import { counted, quote, quoteList } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { asGuess, fixBy } from '../fixes';
import type { StageRule, Fix, RuleContext } from '../rule';
import { keyOf } from '../unknown-stage';
import {
  faultyOrders,
  holdsEverywhere,
  listeningStages,
  placeOf,
  placesOf,
  speakerOf,
} from './orders';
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
    'checked, write `[billing]`, "the billing state" or "transition to billing". In the general ' +
    'prompt, only an order that holds "at any point" or "in every state" is checked.',
  bad: retellAgent(WELCOME, BOOKING),
  good: retellAgent(WELCOME, { ...BOOKING, edges: [edgeTo('welcome', 'They want no table.')] }),

  checkStage(context, stage) {
    const { agent } = context;
    const orders = faultyOrders(agent, stage, unconnectedStage);
    if (orders.length === 0 || (stage && hasUnreadExit(agent, stage))) {
      return [];
    }
    return orders.map((order) => {
      const lacking = stage ? [stage] : stagesThatCannotGo(agent, order.name);
      const target = quote(stageNamed(agent, order.name)?.title ?? order.name);
      const who = `${quoteList(lacking.map(({ title }) => title))} ${lacking.length > 1 ? 'have' : 'has'}`;
      return {
        ...placeOf(order),
        message: `${speakerOf(order)} sends the model to ${target}${stage ? '' : ' at any point'}, but ${who} no edge there, so the model cannot go. Add the edge, or change the prompt.`,
        fixes: () => addEdgeFixes(context, lacking, order.name).map(asGuess),
      };
    });
  },
};

function unconnectedStage(prompt: Passage, reading: Reading): string | undefined {
  const { agent, stage } = prompt;
  const name = destinationIn(reading);
  if (name === undefined) {
    return undefined;
  }
  if (!stage) {
    const isImpossible =
      holdsEverywhere(prompt, reading.candidate) && stagesThatCannotGo(agent, name).length > 0;
    return isImpossible ? name : undefined;
  }
  const isPossible =
    name === stage.id ||
    name === stage.title ||
    leadsTo(agent, stage, name) ||
    placesOf(prompt, reading.candidate).some((other) => leadsTo(agent, other, name));
  return isPossible ? undefined : name;
}

/** Stages that lie only behind the target have no need of a way there. */
function stagesThatCannotGo(agent: Agent, name: string): Stage[] {
  const target = stageNamed(agent, name);
  const start = firstStage(agent);
  const ahead = new Set(start && start !== target ? [start] : []);
  for (const stage of ahead) {
    linksOutOf(agent, stage).forEach(({ to }) => to !== target && ahead.add(to));
  }
  return listeningStages(agent).filter(
    (stage) =>
      (ahead.has(stage) || (start === target && stage !== target)) &&
      !leadsTo(agent, stage, name) &&
      !hasUnreadExit(agent, stage),
  );
}

function destinationIn({ candidate, meanings: [meaning, rival] }: Reading): string | undefined {
  const { lead, label, wrap } = candidate;
  if (meaning?.kind !== 'state' || rival) {
    return undefined;
  }
  const isMove = isMovement(lead) || lead?.kind === 'arrow' || isTransitionTool(candidate);
  // "The Booking state" is too loosely spelled to rewrite unasked, but it means the state.
  const isSpelledOut =
    candidate.name.includes(' ') &&
    candidate.endsPhrase &&
    !candidate.hasArticle &&
    lead?.kind !== 'handOver';
  const isSure = !meaning.isDoubtful || isSpelledOut || label === 'state' || wrap === 'brackets';
  return isMove && isSure ? meaning.name : undefined;
}

function addEdgeFixes(context: RuleContext, sources: readonly Stage[], name: string): Fix[] {
  const { agent } = context;
  const target = stageNamed(agent, name);
  const canLead = (stage: Stage): boolean =>
    target !== undefined &&
    target.component === stage.component &&
    destinationTest(agent, stage)(keyOf(target));
  // New edges of a flow each need an id, which one change cannot hand out.
  if (!target || !sources.every(canLead) || (sources.length > 1 && agent.dialect.kind === 'flow')) {
    return [];
  }
  const changes = sources.flatMap((stage) => addEdge(agent, stage, keyOf(target)));
  const where = sources.length > 1 ? ` in ${counted(sources.length, agent.dialect.stageNoun)}` : '';
  return [fixBy(context, `Add an edge to ${quote(target.title)}${where}`, changes)];
}
