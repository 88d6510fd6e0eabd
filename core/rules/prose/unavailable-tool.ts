import { Verbatim } from '../../edits/change';
import { addTool, giveTool, makeToolGeneral, moveTool } from '../../edits/tools';
import type { Agent, Stage } from '../../model/agent';
import { allTools, sharedToolsOf } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { toolsNamed } from '../../symbols/mentions/names';
import { cachedPer } from '../../syntax/cached';
import { nearestName } from '../../syntax/nearest-name';
import { quote, quoteList } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { asGuess, fixBy } from '../fixes';
import type { StageRule, Fix, Report, RuleContext } from '../rule';
import { changeNameFix, faultyOrders, placeOf, speakerOf, type Order } from './orders';
import { stagesThatCannotCall, uncallableTool } from './tool-orders';

/** Each search compares every tool that a state can call, so only this many findings get one. */
const MAX_SEARCHES = 50;

const FIND_TABLE = {
  type: 'custom',
  name: 'find_table',
  description: 'Finds a free table.',
  url: 'https://example.com/tables',
};
const WELCOME = { name: 'welcome', edges: [edgeTo('booking')] };
const BOOKING = { name: 'booking', state_prompt: 'Ask for the day, then call `find_table`.' };

export const unavailableTool: StageRule = {
  id: 'unavailable-tool',
  severity: 'warning',
  reason:
    'In a state the model has only the general tools and the tools of that state. Told to call ' +
    'another, it tends to pretend that it did. The prompt may be the stale side, so no fix that ' +
    'hands the tool back is preferred. A tool that the file lacks is reported only if the ' +
    'file lists `general_tools` and no MCP server. Where a general function outside the file could ' +
    "have the name of another state's tool, as in Dialgem, the finding is an info.",
  bad: retellAgent({ ...WELCOME, tools: [FIND_TABLE] }, BOOKING),
  good: retellAgent(WELCOME, { ...BOOKING, tools: [FIND_TABLE] }),

  checkStage(context, stage) {
    return faultyOrders(context.agent, stage, uncallableTool).map((order) => {
      const [tool] = toolsNamed(context.agent, order.name);
      return tool ? reportElsewhere(context, order, tool) : reportUnknown(context, order);
    });
  },
};

function reportUnknown(context: RuleContext, order: Order): Report {
  const { agent, stage } = order.prompt;
  const tools = searchesMade(agent).count++ < MAX_SEARCHES ? toolsToChooseFrom(agent, stage) : [];
  const nearest = nearestName(
    order.name,
    tools.flatMap(({ name }) => name?.value ?? []),
  );
  const advice = nearest ? `Did you mean ${quote(nearest)}?` : 'Add it, or change the prompt.';
  return {
    ...placeOf(order),
    message: `${speakerOf(order)} tells the model to call ${quote(order.name)}, but there is no such tool. ${advice}`,
    fixes: () => (nearest ? [changeNameFix(context, order, nearest)] : []),
  };
}

function reportElsewhere(context: RuleContext, order: Order, tool: Tool): Report {
  const {
    name,
    prompt: { agent, stage },
  } = order;
  if (!stage) {
    const lacking = quoteList(stagesThatCannotCall(agent, name).map(({ title }) => title));
    return {
      ...placeOf(order),
      message: `The prompt tells the model to call ${quote(name)} at any point, but it cannot in ${lacking}. Make the tool available there, or change the prompt.`,
      fixes: () =>
        [fixBy(context, `Make ${quote(name)} a general tool`, makeToolGeneral(agent, tool))].map(
          asGuess,
        ),
    };
  }
  const holders = holdersByTool(agent).get(name) ?? [];
  const mayBeGeneral = !agent.listsGeneralTools && !agent.dialect.fileHoldsGeneralTools;
  const advice = mayBeGeneral
    ? 'Unless a general function has that name too, change the prompt, or add the tool here.'
    : `If the tool was kept from this ${agent.dialect.stageNoun} on purpose, change the prompt. Otherwise add it here.`;
  const whereabouts =
    holders.length > 0 ? `it can only call in ${quoteList(holders, 3)}` : 'no node has';
  return {
    ...placeOf(order),
    message: `${speakerOf(order)} tells the model to call ${quote(name)}, which ${whereabouts}. ${advice}`,
    ...(mayBeGeneral && { severity: 'info' }),
    fixes: () => placementFixes(context, stage, tool, name).map(asGuess),
  };
}

function placementFixes(context: RuleContext, stage: Stage, tool: Tool, name: string): Fix[] {
  const { agent } = context;
  if (agent.dialect.kind === 'flow') {
    const title = `Give ${quote(name)} to this node`;
    return [fixBy(context, title, giveTool(agent, stage, tool))];
  }
  return [
    fixBy(
      context,
      `Copy ${quote(name)} to this state`,
      addTool(agent, stage, new Verbatim(tool.node)),
    ),
    fixBy(context, `Move ${quote(name)} to this state`, moveTool(agent, tool, stage)),
    fixBy(context, `Make ${quote(name)} a general tool`, makeToolGeneral(agent, tool)),
  ];
}

const searchesMade = cachedPer<Agent, { count: number }>(() => ({ count: 0 }));

function toolsToChooseFrom(agent: Agent, stage: Stage | undefined): Tool[] {
  return stage ? [...stage.tools, ...agent.generalTools, ...agent.sharedTools] : allTools(agent);
}

const holdersByTool = cachedPer((agent: Agent) => {
  const holders = new Map<string | undefined, string[]>();
  for (const stage of agent.stages) {
    for (const { name } of [...sharedToolsOf(agent, stage), ...stage.tools]) {
      const states = holders.get(name?.value) ?? [];
      states.push(stage.title);
      holders.set(name?.value, states);
    }
  }
  return holders;
});
