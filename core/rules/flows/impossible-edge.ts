import { replaceString } from '../../edits/change';
import type { Exit, Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { formulaOf, numberIn, subjectOf, type Equation } from '../../model/equation';
import { findValues, isOrdering } from '../../model/equation-search';
import type { EquationCondition } from '../../model/stage';
import { isInput } from '../../symbols/variables/origins';
import { nearestName } from '../../syntax/nearest-name';
import { quote, quoteList, shorten } from '../../syntax/wording';
import { asGuess, fixBy } from '../fixes';
import type { Report, RuleContext, StageRule } from '../rule';
import { exitSpan, nameSpan } from '../spans';
import { choicesByVariable } from './domains';
import { branch, equationEdge, flowOf, GOODBYE, promptEdge } from './example-parts';
import { connectedExits, equationsAmong, removalOf } from './exits';

const sortingBy = (first: string, second: string) =>
  flowOf(
    branch('check', {
      edges: [
        equationEdge('edge-1', ['{{guests}}', '>', first], 'goodbye'),
        equationEdge('edge-2', ['{{guests}}', '>', second], 'goodbye'),
      ],
      else_edge: promptEdge('edge-3', 'Else', 'goodbye'),
    }),
    GOODBYE,
  );

export const impossibleEdge: StageRule = {
  id: 'impossible-edge',
  only: 'flow',
  severity: 'warning',
  reason:
    'No call takes this edge. A skip or always edge beside it wins, an earlier equation is true ' +
    'whenever it is, it contradicts itself, or it asks for a value that the variable cannot have. ' +
    'Equations are tried from the top, and text is compared exactly.',
  bad: sortingBy('4', '8'),
  good: sortingBy('8', '4'),

  checkStage(context, stage) {
    if (!stage || isFlex(context.agent, stage.component)) {
      return [];
    }
    const exits = connectedExits(stage);
    const winner = exits.find(({ when }) => when.kind === 'skip' || when.kind === 'always');
    if (winner && stage.work.kind === 'talk') {
      const which =
        winner.when.kind === 'skip'
          ? 'the skip edge leaves as soon as the node has spoken'
          : 'the always edge is taken after any reply';
      return exits
        .filter((exit) => exit !== winner)
        .map((exit) => never(context, stage, exit, `${which}. Remove one of them`));
    }
    return exits.flatMap((exit, index) => {
      const { when } = exit;
      if (when.kind !== 'equation') {
        return [];
      }
      const wrongValues = when.terms.flatMap((term) => reportWrongValue(context, term));
      if (wrongValues.length > 0) {
        return wrongValues;
      }
      const cause = whyNeverTrue(when, equationsAmong(exits.slice(0, index)));
      return cause ? never(context, stage, exit, cause) : [];
    });
  },
};

function never(context: RuleContext, stage: Stage, exit: Exit, cause: string): Report {
  return {
    span: exitSpan(exit),
    message: `This edge is never taken: ${cause}.`,
    fixes: () => [asGuess(removalOf(context, stage, exit))],
  };
}

function whyNeverTrue(
  condition: EquationCondition,
  earlier: readonly EquationCondition[],
): string | undefined {
  const written = (each: EquationCondition) => shorten(formulaOf(each.terms, each.join), 120);
  if (condition.terms.length === 0) {
    return 'it has no equations. Add one, or remove the edge';
  }
  if (findValues([condition], []) === 'none') {
    return `no value makes ${written(condition)} true. Change the equations, or join them with "||"`;
  }
  if (findValues([condition], earlier) !== 'none') {
    return undefined;
  }
  const cover = earlier.find((other) => findValues([condition], [other]) === 'none');
  const culprit = cover ? `the earlier ${written(cover)}` : 'one of the earlier equations';
  return `whenever it is true, so is ${culprit}. Move it up, or remove it`;
}

function reportWrongValue(context: RuleContext, term: Equation): Report[] {
  const { operator, right } = term;
  const name = subjectOf(term);
  if (!right || right.value.includes('{{')) {
    return [];
  }
  const span = nameSpan(right);
  if (isOrdering(term) && Number.isNaN(numberIn(right.value))) {
    return [
      {
        span,
        message: `This is never true: "${String(operator)}" compares numbers, and ${quote(right.value)} is none. Write a number, or use "==".`,
      },
    ];
  }
  const isOwn = name !== undefined && operator === '==' && !isInput(name, context.config.inputs);
  const choices = isOwn ? choicesByVariable(context.agent).get(name) : undefined;
  // An extraction gives an empty text for what has not been said.
  if (!choices || right.value === '' || choices.includes(right.value)) {
    return [];
  }
  const meant = nearestName(right.value, choices);
  const advice = meant === undefined ? 'Use one of them.' : `Did you mean ${quote(meant)}?`;
  return [
    {
      span,
      message: `This is never true: the values of ${quote(name ?? '')} are ${quoteList(choices)}. ${advice}`,
      fixes: () =>
        meant === undefined
          ? []
          : [fixBy(context, `Change to ${quote(meant)}`, replaceString(right, meant))],
    },
  ];
}
