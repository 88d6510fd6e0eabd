import { expect, test } from 'vitest';
import { definitionsAt, relatedOccurrences } from '../../../core/features/navigation/navigation';
import { stageAt } from '../../../core/model/stages';
import { withCursor } from '../../support/marked';
import { garage, toolNamed } from '../../support/prose-agents';

/** Each definition as `kind in state`. */
function definitions(source) {
  const { agent, offset } = withCursor(source);
  return definitionsAt(agent, offset).map(
    ({ kind, span }) => `${kind} in ${stageAt(agent, span.start)?.label.value}`,
  );
}

test.each([
  ['Go to [boo$0king].', ['state in booking']],
  ['é "x"\nCall tran$0sition_to_booking.', ['state in booking']],
  ['Never call book_service$0.', ['tool in booking']],
  ['Ask for {{$0day}}.', ['variable in main']],
  ['Set `d$0ay`.', ['variable in main']],
  ['`qu$0ote` comes first.', ['state in quote', 'tool in quote']],
  ['Confirm the boo$0king.', []],
])('the definition from %j', (prompt, expected) => {
  expect(definitions(garage(prompt))).toEqual(expected);
});

test('the definition from the starting state, also in a half-typed file', () => {
  const text = JSON.stringify(garage('', { starting_state: '$0quote' }));
  expect(definitions(text)).toEqual(['state in quote']);
  expect(definitions(text.slice(0, -2))).toEqual(['state in quote']);
});

test('of several tools with one name, the one that the state can call', () => {
  const agent = garage('Call find_$0car.');
  agent.states[1].tools.push(toolNamed('find_car'));
  expect(definitions(agent)).toEqual(['tool in main']);
});

test('references reach into descriptions, and pass over a tool of the same name', () => {
  const source = garage('Call `quote`, then go to [qu$0ote].');
  source.states[0].tools[0].description = 'Use it before the quote state.';
  const { agent, offset } = withCursor(source);
  const roles = relatedOccurrences(agent, offset).map(({ role }) => role);
  expect(roles).toEqual(['mention', 'mention', 'reference', 'definition']);
});
