import { cachedByContent } from '../../syntax/cached';
import { spanOfPart, type JsonString } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { StageRule } from '../rule';

/** "First" as a step, not as in "first name" or "the first slot". */
const FIRST =
  /(?<!\b(?:the|a|their|your|his|her|our|my|at) )\bfirst(?:ly)?\b(?![ -](?:names?|and last|time)\b)/i;
const THEN = /\bthen\b/i;
const FINALLY = /\bfinally\b/i;

export const multiJobState: StageRule = {
  id: 'multi-job-state',
  only: 'states',
  severity: 'hint',
  reason:
    'A prompt that says "first", "then" and "finally" holds several jobs, and models skip or blend ' +
    'them. A state for each job keeps them in order.',
  bad: retellAgent({
    name: 'booking',
    state_prompt: 'First ask for the day. Then offer a table. Finally read the booking back.',
  }),
  good: retellAgent(
    {
      name: 'day',
      state_prompt: 'Ask for the day.',
      edges: [edgeTo('table', 'The caller named a day.')],
    },
    { name: 'table', state_prompt: 'Offer a table, and read the booking back.' },
  ),

  checkStage(_context, stage) {
    const prompt = stage?.prompt;
    const first = prompt && startOfSequence(prompt);
    if (!first) {
      return [];
    }
    const message = `The prompt of ${quote(stage.title)} has a "first", a "then" and a "finally", which models tend to blend. Give each job its own state.`;
    return [{ span: spanOfPart(prompt, first), message }];
  },
};

const startOfSequence = cachedByContent(({ value }: JsonString): Span | undefined => {
  // The rarest word goes first, so most prompts take one pass.
  const first = FINALLY.test(value) ? FIRST.exec(value) : null;
  if (!first) {
    return undefined;
  }
  const rest = value.slice(first.index);
  const then = rest.search(THEN);
  const isSequence = then >= 0 && FINALLY.test(rest.slice(then));
  return isSequence ? { start: first.index, end: first.index + first[0].length } : undefined;
});
