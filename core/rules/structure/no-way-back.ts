import { addEdge } from '../../edits/edges';
import type { Agent, Stage } from '../../model/agent';
import { movesInto, movesOutOf } from '../../model/routes';
import { firstStage } from '../../model/stages';
import { endsCall } from '../../model/tool';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { GraphRule } from '../rule';
import { stageSpan } from '../spans';
import { hasUnclearExit } from './unclear-exits';

const CHANGE_OF_MIND = 'The caller wants something else.';
const WELCOME = { name: 'welcome', edges: [edgeTo('booking')] };
const FAREWELL_NAME =
  /(^|[\W_])(clos(e|ing|ure)|end|(good)?bye|farewell|wrap[\W_]?up|hang[\W_]?up|voicemail)($|[\W_])/i;

export const noWayBack: GraphRule = {
  id: 'no-way-back',
  only: 'states',
  severity: 'hint',
  reason:
    'Callers change their minds. If a branch only ever leads forward, they have to call again. ' +
    'The hint is on the first state of such a branch, unless that state is there to end the call.',
  bad: retellAgent(WELCOME, { name: 'booking' }),
  good: retellAgent(WELCOME, { name: 'booking', edges: [edgeTo('welcome', CHANGE_OF_MIND)] }),

  checkGraph(context) {
    const { agent } = context;
    const start = firstStage(agent);
    if (!start?.label) {
      return [];
    }
    const startName = start.label.value;
    const forwardOnly = forwardOnlyStages(agent);
    const branches = new Set(movesOutOf(agent, start).map((move) => move.to));
    return [...branches]
      .filter((stage) => forwardOnly.has(stage) && !isFarewell(stage))
      .map((stage) => ({
        span: stageSpan(stage),
        message: `From ${quote(stage.title)} on, no edge leads back, so a caller who changes their mind is stuck. Add an edge to ${quote(startName)}.`,
        fixes: () => [
          fixBy(
            context,
            `Add an edge to ${quote(startName)}`,
            addEdge(context.agent, stage, startName, { description: CHANGE_OF_MIND }),
          ),
        ],
      }));
  },
};

/** The states from which no cycle can be reached, found by peeling dead ends off the graph. */
function forwardOnlyStages(agent: Agent): Set<Stage> {
  const exitsLeft = new Map(
    agent.stages.map((stage) => [
      stage,
      hasUnclearExit(agent, stage) ? Infinity : stage.exits.length,
    ]),
  );
  const peeled = new Set(agent.stages.filter((stage) => exitsLeft.get(stage) === 0));
  for (const stage of peeled) {
    for (const { from } of movesInto(agent, stage)) {
      const left = (exitsLeft.get(from) ?? 0) - 1;
      exitsLeft.set(from, left);
      if (left === 0) {
        peeled.add(from);
      }
    }
  }
  return peeled;
}

function isFarewell({ label: name, exits, tools }: Stage): boolean {
  return exits.length === 0 && (tools.some(endsCall) || FAREWELL_NAME.test(name?.value ?? ''));
}
