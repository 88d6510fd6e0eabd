import { expect, test } from 'vitest';
import { completeReferences } from '../../../../core/features/completion/references';
import { PLAIN_TEXT } from '../../../../core/features/output/markup';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { withCursor } from '../../../support/marked';

function completed(source) {
  const { agent, text, offset } = withCursor(source);
  return completeReferences(agent, text, offset, PLAIN_TEXT).map(({ edit }) =>
    applyEdits(text, [edit]),
  );
}

const withEdge = (destination) =>
  `{"states": [{"name": "booking"}, {"name": "welcome", "edges": [{\n"destination_state_name": ${destination}\n}]}]}`;

test.each(['"$0"', '"bo$0"', '"b$0ad"', '"bo$0', '$0', 'null$0'])(
  'completes the destination %s',
  (typed) => {
    expect(completed(withEdge(typed))).toEqual([withEdge('"booking"')]);
  },
);

test('offers every state as the start', () => {
  const starting = (name) =>
    `{"starting_state": "${name}", "states": [{"name": "a"}, {"name": "say \\"b\\""}]}`;
  expect(completed(starting('$0'))).toEqual([starting('a'), starting('say \\"b\\"')]);
});

test.each(['"booking"$0', '"booking", "description": "$0"'])('offers nothing at %s', (typed) => {
  expect(completed(withEdge(typed))).toEqual([]);
});
