import { KEYS } from '../../dialects/keys';
import { fingerprintOf } from '../../edits/fingerprint';
import { makeToolGeneral } from '../../edits/tools';
import { endsCall, type Tool } from '../../model/tool';
import { quote } from '../../syntax/wording';
import { edgeTo, END_CALL, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { GraphRule } from '../rule';
import { nameSpan } from '../spans';

const WELCOME = { name: 'welcome', edges: [edgeTo('booking')] };

export const endingToolInState: GraphRule = {
  id: 'ending-tool-in-state',
  only: 'states',
  severity: 'hint',
  reason:
    'A tool that ends or transfers the call belongs with the general tools. Copies in every state ' +
    'drift apart, and the next new state will lack one.',
  bad: {
    ...retellAgent({ ...WELCOME, tools: [END_CALL] }, { name: 'booking', tools: [END_CALL] }),
    general_tools: [],
  },
  good: retellAgent(WELCOME, { name: 'booking' }),

  checkGraph(context) {
    const { agent } = context;
    const [first, ...others] = agent.stages;
    if (!first || others.length === 0) {
      return [];
    }
    return first.tools.filter(endsCall).flatMap((tool) => {
      const behaviour = behaviourOf(tool);
      const isCopy = (other: Tool): boolean => endsCall(other) && behaviourOf(other) === behaviour;
      if (!tool.name || !others.every((stage) => stage.tools.some(isCopy))) {
        return [];
      }
      const message = `Every state has its own copy of ${quote(tool.name.value)}. Make it a general tool, and it works everywhere.`;
      const fixes = () =>
        agent.dialect.fileHoldsGeneralTools
          ? [fixBy(context, 'Move it to the general tools', makeToolGeneral(agent, tool))]
          : [];
      return { span: nameSpan(tool.name), message, fixes };
    });
  },
};

/** All that makes two tools the same. Their descriptions may differ. */
function behaviourOf({ node }: Tool): string {
  const properties = node.properties.filter(({ key }) => key.value !== KEYS.description);
  return fingerprintOf({ kind: 'object', span: node.span, properties });
}
