import { removeTool } from '../../edits/tools';
import { componentEnteredBy } from '../../model/components';
import { sharedToolsOf } from '../../model/stages';
import { quote } from '../../syntax/wording';
import { asGuess, fixBy } from '../fixes';
import type { GraphRule, Report, RuleContext } from '../rule';
import { nameSpan } from '../spans';
import { FIND_TABLE, flowOf, GOODBYE, running } from './example-parts';

export const unusedTool: GraphRule = {
  id: 'unused-tool',
  only: 'flow',
  severity: 'info',
  reason:
    "A flow's tool runs only in a node that names its id, and a component only in a node that " +
    'enters it. Often the node was deleted, or never added.',
  bad: { ...flowOf(GOODBYE), tools: [FIND_TABLE] },
  good: { ...flowOf(running('tool-1'), GOODBYE), tools: [FIND_TABLE] },

  checkGraph: (context) => [...unusedTools(context), ...unusedComponents(context)],
};

function unusedTools(context: RuleContext): Report[] {
  const { agent } = context;
  const used = new Set(agent.stages.flatMap((stage) => sharedToolsOf(agent, stage)));
  // An id that names nothing may be meant for one of them, and has its own finding.
  const hasLostReference = agent.stages.some(
    (stage) =>
      sharedToolsOf(agent, stage).length <
      stage.toolReferences.filter(({ isExternal }) => !isExternal).length,
  );
  const isKnown = agent.stagesNode !== undefined && !hasLostReference;
  return agent.sharedTools.flatMap((tool) =>
    isKnown && tool.name && !used.has(tool)
      ? {
          span: nameSpan(tool.name),
          message: `No node names the id of ${quote(tool.name.value)}, so it never runs. Add a node for it, or remove it.`,
          fixes: () => [asGuess(fixBy(context, 'Remove this tool', removeTool(agent, tool)))],
        }
      : [],
  );
}

function unusedComponents({ agent }: RuleContext): Report[] {
  const entered = agent.stages
    .filter(({ work }) => work.kind === 'enter' && !work.component?.isExternal)
    .map((stage) => componentEnteredBy(agent, stage));
  return agent.components.flatMap((component) =>
    component.label && !entered.includes(component) && !entered.includes(undefined)
      ? {
          span: nameSpan(component.label),
          message: `No node enters the component ${quote(component.label.value)}, so it never runs. Add a node for it, or remove it.`,
        }
      : [],
  );
}
