import type { Refusal } from '../../syntax/refusal';

/** Why a test cannot repeat a conversation beyond some point. */
export interface Unrepeatable extends Refusal {
  /** The reason without the advice, which is for someone in a chat. */
  readonly fact: string;
}

export function unrepeatable(fact: string, advice: string): Unrepeatable {
  return { fact, reason: `${fact} ${advice}` };
}

export function isUnrepeatable(outcome: object): outcome is Unrepeatable {
  return 'fact' in outcome;
}
