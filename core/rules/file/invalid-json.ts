import { emptySpanAt } from '../../syntax/span';
import type { SyntaxProblem } from '../../syntax/syntax-problem';
import type { FileRule, Fix } from '../rule';

export const invalidJson: FileRule = {
  id: 'invalid-json',
  severity: 'error',
  reason:
    'The platforms read strict JSON, so comments and trailing commas are refused too. After an ' +
    'error that leaves the structure in doubt, other findings wait until it is mended.',
  bad: '{\n  "general_prompt": "Take bookings.",\n}',
  good: '{\n  "general_prompt": "Take bookings."\n}',

  checkFile({ tree }) {
    if (tree.refusal) {
      return [{ span: emptySpanAt(0), message: tree.refusal }];
    }
    // Whatever the parser reports after it has lost its way is an echo of that.
    const lost = tree.problems.findIndex((problem) => problem.breaksStructure);
    const problems = lost < 0 ? tree.problems : tree.problems.slice(0, lost + 1);
    return problems.map((problem) => ({
      span: problem.span,
      message: problem.message,
      fixes: () => fixesFor(tree.text, problem),
    }));
  },
};

function fixesFor(text: string, { span, breaksStructure }: SyntaxProblem): Fix[] {
  const isTrailingComma = !breaksStructure && text[span.start] === ',';
  return isTrailingComma ? [{ title: 'Remove the comma', edits: [{ span, text: '' }] }] : [];
}
