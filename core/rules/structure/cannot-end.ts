import { KEYS } from '../../dialects/keys';
import { addTool, makeToolGeneral } from '../../edits/tools';
import { reachableStages, stagesThatReach } from '../../model/routes';
import { allTools } from '../../model/stages';
import { endsCall } from '../../model/tool';
import { quote } from '../../syntax/wording';
import { edgeTo, END_CALL, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import { endlessRoutes } from '../flows/endings';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { keySpan, stageSpan } from '../spans';
import { hasUnclearExit } from './unclear-exits';

const WELCOME = { name: 'welcome', edges: [edgeTo('booking')] };

export const cannotEnd: GraphRule = {
  id: 'cannot-end',
  severity: ({ fileHoldsGeneralTools, kind }) => {
    if (kind === 'flow') {
      return 'info';
    }
    return fileHoldsGeneralTools ? 'warning' : undefined;
  },
  reason:
    'The agent can only hang up or hand over with a tool. Where it can reach none, it says goodbye ' +
    'again and again until the caller hangs up. An agent with no such tool at all gets one info. ' +
    'A file without `general_tools` is taken as a partial update, whose tools are unknown. In a ' +
    'flow, the first node from which calls can go on but never end gets an info.',
  bad: {
    ...retellAgent({ ...WELCOME, tools: [END_CALL] }, { name: 'booking' }),
    general_tools: [],
  },
  good: retellAgent(WELCOME, { name: 'booking' }),

  checkGraph(context) {
    const { agent } = context;
    if (agent.dialect.kind === 'flow') {
      return endlessRoutes(agent);
    }
    const tools = allTools(agent);
    const someToolIsUnknown = !agent.listsGeneralTools || tools.some((tool) => !tool.type);
    if (someToolIsUnknown || agent.generalTools.some(endsCall)) {
      return [];
    }
    const wayOut = `Add an "end_call" tool to "${KEYS.generalTools}"`;
    const fixes = () => [addEndingTool(context)];
    if (!tools.some(endsCall)) {
      const message = `This agent has no tool that ends or transfers a call, so it cannot hang up. ${wayOut}.`;
      return [{ span: keySpan(agent.node, KEYS.generalTools), severity: 'info', message, fixes }];
    }
    const mayEnd = stagesThatReach(
      agent,
      agent.stages.filter((stage) => stage.tools.some(endsCall) || hasUnclearExit(agent, stage)),
    );
    return [...reachableStages(agent)]
      .filter((stage) => !mayEnd.has(stage))
      .map((stage) => ({
        span: stageSpan(stage),
        message: `A call cannot end once it is in ${quote(stage.title)}: no ending tool can be reached from there. ${wayOut}, or an edge to a state that has one.`,
        fixes,
      }));
  },
};

function addEndingTool(context: RuleContext): Fix {
  const { agent } = context;
  const existing = allTools(agent).find((tool) => tool.name?.value === END_CALL.name);
  const tool = { ...END_CALL, description: 'End the call once the caller is done.' };
  return existing
    ? fixBy(
        context,
        `Make ${quote(END_CALL.name)} a general tool`,
        makeToolGeneral(agent, existing),
      )
    : fixBy(context, `Add a general ${quote(END_CALL.name)} tool`, addTool(agent, undefined, tool));
}
