import type { Agent, Exit } from '../../model/agent';
import { formulaOf } from '../../model/equation';
import { destinationOf } from '../../model/stages';

/** The name of where an exit leads or, if no stage is there, what it spells. */
export function destinationTitle(agent: Agent, exit: Exit): string | undefined {
  return destinationOf(agent, exit)?.title ?? exit.destination?.value;
}

/** When an exit is taken. */
export function conditionInWords({ when, description }: Exit): string | undefined {
  switch (when.kind) {
    case 'model':
      return description?.value;
    case 'equation':
      return formulaOf(when.terms, when.join);
    default:
      return when.setPhrase;
  }
}
