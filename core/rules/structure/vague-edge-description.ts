import type { Exit } from '../../model/agent';
import { contentSpan } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { StageRule } from '../rule';

/** Words that say only that it is time to move. */
const EMPTY_WORDS = new Set(
  `ready done finished complete completed appropriate needed necessary applicable possible time
   next continue proceed move go transition switch advance todo tbd`.split(/\s+/),
);
const LINKING_WORDS = new Set(
  `when once if as after then on to the a it it's is are you you're we all this that here
   state step stage forward ahead with`.split(/\s+/),
);
const MAX_VAGUE_LENGTH = 100;

const describedAs = (description: string) =>
  retellAgent({ name: 'welcome', edges: [edgeTo('booking', description)] }, { name: 'booking' });

export const vagueEdgeDescription: StageRule = {
  id: 'vague-edge-description',
  severity: 'hint',
  reason:
    'The model moves when the description matches the conversation. It can check a fact, such as ' +
    'what the caller has said, but "when ready" leaves it to guess.',
  bad: describedAs('Continue when ready.'),
  good: describedAs('The caller has asked for a table.'),

  checkStage: (_context, stage) =>
    (stage?.exits ?? []).flatMap((exit) => {
      if (!exit.description || !isVague(exit)) {
        return [];
      }
      const message = `${quote(exit.description.value)} gives the model nothing to check. Name a fact, such as what the caller has said or given.`;
      return { span: contentSpan(exit.description), message };
    }),
};

function isVague({ description, destination }: Exit): boolean {
  if (!description || description.value.length > MAX_VAGUE_LENGTH) {
    return false;
  }
  const words = wordsOf(description.value);
  const destinationWords = wordsOf(destination?.value ?? '');
  // "Go to booking" only repeats the edge. "Booking is done" is a fact.
  const isRepeat = (word: string, index: number): boolean =>
    destinationWords.includes(word) && words.slice(0, index).includes('to');
  return (
    words.some((word) => EMPTY_WORDS.has(word)) &&
    words.every(
      (word, index) => EMPTY_WORDS.has(word) || LINKING_WORDS.has(word) || isRepeat(word, index),
    )
  );
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}']+/gu) ?? [];
}
