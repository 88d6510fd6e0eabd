import { isRetiredByRetell, RETIREMENT } from '../../dialects/retirement';
import { retellAgent } from '../example-parts';
import { flowOf, GOODBYE, promptEdge, speaking } from '../flows/example-parts';
import type { FileRule } from '../rule';
import { stagesKeySpan } from '../spans';

const { noNewOnes, noEdits } = RETIREMENT;

export const retiredAgentType: FileRule = {
  id: 'retired-agent-type',
  severity: 'info',
  reason:
    `Retell takes no new multi-prompt agent from ${noNewOnes}, and no edit to one from ${noEdits}. ` +
    'It later converts the rest by itself. [Convert yours](convert.md) while you can test the ' +
    'result. Only an export or a file with an `llm_id` is reported, since other platforms use ' +
    'this format too.',
  bad: { llm_id: 'llm_1', ...retellAgent({ name: 'welcome' }) },
  good: flowOf(
    speaking('welcome', { edges: [promptEdge('edge-1', 'The caller is done.', 'goodbye')] }),
    GOODBYE,
  ),

  checkFile: ({ agent }) =>
    agent && isRetiredByRetell(agent)
      ? [
          {
            span: stagesKeySpan(agent),
            message: `Retell takes no new multi-prompt agent from ${noNewOnes}, and no edit to this one from ${noEdits}. Convert it to a conversation flow, in the editor or with "agent-json convert".`,
            fixes: () => [{ title: 'Convert to a conversation flow…', edits: [], job: 'convert' }],
          },
        ]
      : [],
};
