import { addEdge } from '../../edits/edges';
import type { Agent, Stage } from '../../model/agent';
import { movesInto, movesOutOf, stagesReachedFrom } from '../../model/routes';
import { firstStage } from '../../model/stages';
import { endsCall } from '../../model/tool';
import { tellsOfOutboundCall } from '../../symbols/outbound';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { GraphRule } from '../rule';
import { stageSpan } from '../spans';
import { hasUnclearExit } from './unclear-exits';

const CHANGE_OF_MIND = 'The caller wants something else.';
const WELCOME = { name: 'welcome', edges: [edgeTo('booking')] };

// These are tried on a name's words, with single spaces between them.
const FAREWELL =
  /\b(?:clos(?:e|ing|ure)|end(?:ing)?|(?:good)?bye|farewell|wrap ?up|hang ?up|voicemail|thank you|call complet\w+|despedida|cierre|verabschiedung)\b|^(?:done|finish(?:ed)?|exit)$/i;
const TURNING_AWAY =
  /\b(?:wrong (?:number|person)|not (?:interested|eligible|qualified)|(?:dis|un)qualified|ineligible|do not call|dnc|opt ?out|spam)\b/i;
const HAND_OVER =
  /\b(?:hand ?(?:off|over)|escalat(?:e|ion)|emergency|human|transfer (?:call|to))\b|^(?:(?:call|warm|cold|live) )?transfer$/i;

export const noWayBack: GraphRule = {
  id: 'no-way-back',
  only: 'states',
  severity: 'hint',
  reason:
    'Callers change their minds. If a branch only ever leads forward, they have to call again. ' +
    'The hint is on the first state of such a branch, unless that state is there to end the call or ' +
    'hand it over, or the prompt or opening says that the agent places the call.',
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
    const oneWay = [...branches].filter(
      (stage) => forwardOnly.has(stage) && !isEnding(agent, stage),
    );
    if (oneWay.length === 0 || isOutbound(agent, start)) {
      return [];
    }
    return oneWay.map((stage) => ({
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

/** A state that leads on is an ending only by its name, and if all that follows is one too. */
function isEnding(agent: Agent, first: Stage): boolean {
  return [...stagesReachedFrom(agent, [first])].every(
    (stage) => isNamedAsEnding(stage) || (stage.exits.length === 0 && stage.tools.some(endsCall)),
  );
}

function isNamedAsEnding({ title }: Stage): boolean {
  const words = title.replace(/[\W_]+|(?<=[a-z])(?=[A-Z])/g, ' ');
  return [FAREWELL, TURNING_AWAY, HAND_OVER].some((pattern) => pattern.test(words));
}

/** Who is called follows the agent's script, and has chosen no branch to go back on. */
function isOutbound(agent: Agent, start: Stage): boolean {
  return [agent.generalPrompt, agent.opening.message, start.prompt].some(
    (text) => text && tellsOfOutboundCall(text),
  );
}
