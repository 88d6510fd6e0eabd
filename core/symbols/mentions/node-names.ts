import { isMarked, type Candidate } from './cues';
import { isMovement } from './leads';

export type Certainty = 'clear' | 'doubtful' | 'ordinary';

const NODE_NOUNS: readonly (string | undefined)[] = ['node', 'state'];
const ENDS_IN_NODE = /\snode$/i;
const CAPITALIZED_PHRASE = /^\p{Lu}.* /u;

/**
 * A node's name is everyday language, such as "Conversation" or "End Call", and prompts put the same
 * words in headings, quotes and brackets. So marks alone are no sign that the node is meant.
 */
export function certaintyOfNode(candidate: Candidate): Certainty {
  const { name, lead, noun, wrap, isIdentifier, hasArticle, endsPhrase, isNearAddress } = candidate;
  const isLed = isMovement(lead) || lead?.kind === 'arrow';
  if (isIdentifier || wrap === 'code') {
    return 'clear';
  }
  if ((NODE_NOUNS.includes(noun) && !isNearAddress) || ENDS_IN_NODE.test(name)) {
    return isLed || hasArticle || isMarked(candidate) ? 'clear' : 'doubtful';
  }
  if (!isLed) {
    return 'ordinary';
  }
  // "Transfer to Billing" may mean a department, and "go to the Payment step" a part of the prompt.
  const isSure = lead?.kind === 'transition' || (lead?.kind !== 'handOver' && !noun);
  if (wrap) {
    return isSure ? 'clear' : 'doubtful';
  }
  if (!noun && (hasArticle || !endsPhrase)) {
    return CAPITALIZED_PHRASE.test(name) ? 'doubtful' : 'ordinary';
  }
  const standsOut = lead?.kind === 'transition' || CAPITALIZED_PHRASE.test(name);
  return isSure && standsOut ? 'clear' : 'doubtful';
}
