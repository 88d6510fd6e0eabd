import { whyNeverApplies } from '../../../guarantees/never-applies';
import { encloses } from '../../../syntax/span';
import { exampleGuarantee } from './examples';
import type { TestRule } from './test-rule';

export const guaranteeNeverApplies: TestRule = {
  id: 'guarantee-never-applies',
  severity: 'warning',
  reason:
    'No call can get to the state or the tool that a guarantee is about, so it holds for nothing. An edge may be missing.',
  bad: exampleGuarantee({ visit: 'returns', only_after: { visit: 'desk' } }),
  good: exampleGuarantee({ visit: 'repair', only_after: { visit: 'desk' } }),
  check({ file, agent, unknownNames }) {
    if (!agent || 'reason' in agent) {
      return [];
    }
    return file.guarantees.flatMap(({ guarantee, subject, node }) => {
      const isExplained = unknownNames.some(({ string }) => encloses(node.span, string.span));
      const why = guarantee && !isExplained ? whyNeverApplies(agent, guarantee) : undefined;
      const { span } = subject?.name ?? node;
      return why ? { span, message: `${why}, so this guarantee can never apply.` } : [];
    });
  },
};
