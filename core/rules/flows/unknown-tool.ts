import { isPartialUpdate } from '../../dialects/flows/read-flow';
import { replaceString } from '../../edits/change';
import type { Agent, Stage } from '../../model/agent';
import { sharedToolWithKey } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { nearestName } from '../../syntax/nearest-name';
import { quote, quoteList } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';
import { MADE_UP_ID } from '../unknown-stage';
import { FIND_TABLE, flowOf, GOODBYE, running } from './example-parts';

const runningTool = (toolId: string) => ({
  ...flowOf(running(toolId), GOODBYE),
  tools: [FIND_TABLE],
});

export const unknownTool: StageRule = {
  id: 'unknown-tool',
  only: 'flow',
  severity: 'error',
  reason:
    'A node names a tool by its `tool_id`, and not by its name. A `shared` tool is kept by the ' +
    'platform, so its id is not checked. In an update of the nodes alone it is only an info.',
  bad: runningTool('find_table'),
  good: runningTool('tool-1'),

  checkStage(context, stage) {
    const { agent } = context;
    return (stage?.toolReferences ?? []).flatMap(({ key, isExternal }) => {
      if (!stage || isExternal || sharedToolWithKey(agent, stage, key.value)) {
        return [];
      }
      const tools = toolsWithinReach(agent, stage);
      const meant = toolMeantBy(key.value, tools);
      const meantKey = meant?.key?.value;
      return {
        span: nameSpan(key),
        severity: isPartialUpdate(agent) ? 'info' : undefined,
        message: `No tool in this file has the id ${quote(key.value)}, so ${quote(stage.title)} cannot run it. ${adviceOn(meant, tools)}`,
        fixes: () =>
          meantKey
            ? [fixBy(context, `Change to ${quote(meantKey)}`, replaceString(key, meantKey))]
            : [],
      };
    });
  },
};

function toolsWithinReach(agent: Agent, stage: Stage): Tool[] {
  return agent.sharedTools.filter(
    (tool) => tool.key && sharedToolWithKey(agent, stage, tool.key.value) === tool,
  );
}

/** By its name, or by a slip in an id that someone wrote. */
function toolMeantBy(written: string, tools: readonly Tool[]): Tool | undefined {
  const namesOf = ({ name, key }: Tool) => [name?.value ?? '', key?.value ?? ''];
  const nearest = MADE_UP_ID.test(written)
    ? undefined
    : nearestName(written, tools.flatMap(namesOf));
  return [written, nearest].flatMap(
    (name) => tools.find((tool) => name && namesOf(tool).includes(name)) ?? [],
  )[0];
}

function adviceOn(meant: Tool | undefined, tools: readonly Tool[]): string {
  if (meant?.key) {
    return `Did you mean ${quote(meant.key.value)}, the id of ${quote(meant.name?.value ?? '')}?`;
  }
  const keys = tools.flatMap(({ key }) => key?.value ?? []);
  return keys.length > 0 ? `Add the tool, or use one of ${quoteList(keys)}.` : 'Add the tool.';
}
