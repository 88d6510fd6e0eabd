import { replaceString } from '../../edits/change';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';
import { branch, flowOf, GOODBYE, promptEdge } from './example-parts';

const leavingBy = (prompt: string) =>
  flowOf(branch('check', { else_edge: promptEdge('edge-1', prompt, 'goodbye') }), GOODBYE);

export const wrongFixedPrompt: StageRule = {
  id: 'wrong-fixed-prompt',
  only: 'flow',
  severity: ({ id }) => (id === 'retell' ? 'error' : undefined),
  reason:
    'An else, always, skip, transfer or SMS edge is taken for its place in the node. Its prompt is ' +
    'a set phrase, and Retell refuses any other. A real condition belongs in `edges`.',
  bad: leavingBy('Otherwise'),
  good: leavingBy('Else'),

  checkStage: (context, stage) =>
    (stage?.exits ?? []).flatMap(({ when }) => {
      if (!('setPhrase' in when) || !when.prompt || when.prompt.value === when.setPhrase) {
        return [];
      }
      const { prompt, setPhrase } = when;
      return {
        span: nameSpan(prompt),
        message: `${context.agent.dialect.label} refuses any prompt but ${quote(setPhrase)} on this kind of edge. Write that, or make it an ordinary edge.`,
        fixes: () => [
          fixBy(context, `Change to ${quote(setPhrase)}`, replaceString(prompt, setPhrase)),
        ],
      };
    }),
};
