import type { Agent, Exit } from '../../model/agent';
import { termFormula } from '../../model/equation';
import type { EquationCondition } from '../../model/stage';
import { stageAt } from '../../model/stages';
import { touches } from '../../syntax/span';
import { conditionInWords, destinationTitle } from '../navigation/exit-words';
import { paragraphs, safeStart, section, type Markup } from '../output/markup';

export type EquationExit = Exit & { readonly when: EquationCondition };

/** More comparisons than this read better as a list. */
const MAX_TERMS_IN_LINE = 2;

/** The exit in whose equations the cursor is. */
export function equationAt(agent: Agent, offset: number): EquationExit | undefined {
  return stageAt(agent, offset)?.exits.find(
    (exit): exit is EquationExit =>
      exit.when.kind === 'equation' && touches(exit.when.node.span, offset),
  );
}

export function equationHover(agent: Agent, exit: EquationExit, markup: Markup): string {
  const { terms, join } = exit.when;
  const destination = destinationTitle(agent, exit);
  const way = destination === undefined ? 'not connected' : `to ${markup.code(destination)}`;
  const title = `${markup.strong('Equation')} · ${exit.goesBack ? 'goes back' : way}`;
  const code = (formula: string) => markup.code(safeStart(formula));
  if (terms.length <= MAX_TERMS_IN_LINE) {
    const formula = conditionInWords(exit);
    return paragraphs(title, formula ? code(formula) : 'It compares nothing.');
  }
  const lead = join === 'all' ? 'If all of these hold' : 'If any of these holds';
  return paragraphs(title, section(lead, terms.map(termFormula), code, markup));
}
