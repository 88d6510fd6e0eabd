import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { moodOf } from '../../../core/symbols/mentions/mood';
import { promptsOf, readingsIn } from '../../../core/symbols/mentions/passages';
import { textOf } from '../../support/marked';
import { garage, toolNamed } from '../../support/prose-agents';

const promptOf = (agent) =>
  promptsOf(readAgentFile(textOf(agent)).agent).find(({ stage }) => stage);

/** Each mention as `kind name`, with a question mark if it is in doubt. */
function mentionsOf(agent) {
  return readingsIn(promptOf(agent))
    .flatMap(({ meanings }) => meanings)
    .map(({ kind, name, isDoubtful }) => `${kind} ${name}${isDoubtful ? '?' : ''}`);
}

function finds(expected, prompts) {
  test.each(prompts)('%j', (prompt) => expect(mentionsOf(garage(prompt))).toEqual(expected));
}

describe('states', () => {
  finds(
    ['state booking'],
    [
      '[booking]',
      '-> [booking]',
      '→ [booking]',
      '**[booking]**',
      '`booking`',
      "the 'booking' state",
      'the “booking” state',
      'in the booking state',
      'Next state: `booking`',
      'transition to the booking state',
      'transition to booking',
      'after transitioning to booking, wait',
      'transition_to_booking',
      'never call `transition_to_booking()`',
      'If {{previous_agent_state}} is booking, skip this.',
      'im Zustand "booking"',
    ],
  );
  finds(['state call_closure'], ['see call_closure.', "call_closure's job"]);
  finds(
    ['state booking?'],
    [
      'go to booking',
      '-> booking',
      '"booking"',
      'the booking step',
      '[Booking]',
      'transition to booking the slot',
      'Ask for the booking state and ZIP.',
    ],
  );
  finds(['state call_closure?'], ['the Call Closure state', 'set intent to "call_closure"']);
});

describe('tools and variables', () => {
  finds(
    ['tool find_car'],
    ['find_car', '`find_car`', '"find_car"', "'find_car'", 'find_car()', '`find_car(plate)`'],
  );
  finds(['variable car_model'], ['`car_model`', 'note car_model down']);
  finds(['variable day'], ['Set `day`.', 'the day variable']);
  finds(['variable car_model?'], ['Your [car_model] is ready.']);
});

describe('namesakes', () => {
  finds(['state quote'], ['[quote]', 'the `quote` state', 'go to `quote`', 'transition_to_quote']);
  finds(['tool quote'], ['call `quote`', 'quote()', 'the quote tool', 'use the "quote" function']);
  finds(['state quote?', 'tool quote?'], ['`quote` comes first']);

  test('a tool and a variable', () => {
    const general_tools = [toolNamed('car_model')];
    const agent = garage('Call `car_model` and set `car_model`.', { general_tools });
    expect(mentionsOf(agent)).toEqual(['tool car_model', 'variable car_model']);
  });

  test('a tool that is named like a transition', () => {
    const general_tools = [toolNamed('transition_to_main')];
    expect(mentionsOf(garage('Call transition_to_main.', { general_tools }))).toEqual([
      'tool transition_to_main',
    ]);
  });
});

describe('no mention', () => {
  finds(
    [],
    [
      'Confirm the booking and quote the main price for the day.',
      'Booking: ask first.',
      '[phone_number]',
      'proceed to confirm the day',
      'Please confirm state and ZIP.',
      'go back to the booking',
      'pre_call_closure call_closure_2 call_closure-b',
      '{{call_closure}} {call_closure}',
      'https://example.com/call_closure call_closure@example.com call_closure.pdf',
      '[booking](https://example.com)',
      '`constructor` __proto__ toString()',
    ],
  );
});

test.each([
  '[Book a visit]',
  'transition to Book a visit.',
  'the Book a visit state',
  'transition_to_Book a visit',
])('a name with spaces: %s', (prompt) => {
  const agent = garage(prompt, { agent_type: 'multi_prompt' });
  agent.states.push({ name: 'Book a visit' }, { name: 'visit' });
  expect(mentionsOf(agent)).toEqual(['state Book a visit']);
});

test.each([
  ['Call find_car.', 'order'],
  ['Never call find_car.', 'prohibition'],
  ['We call find_car.', 'description'],
  ['Say "call find_car now".', 'speech'],
])('the mood of %j is %s', (text, mood) => {
  const prompt = promptOf(garage(text));
  const { candidate } = readingsIn(prompt).find(({ meanings }) => meanings.length > 0);
  expect(moodOf(prompt.string, candidate)).toBe(mood);
});

test('an underscore marks a name between accented letters too', () => {
  const states = [{ name: 'desk', state_prompt: 'See café_übung.' }, { name: 'café_übung' }];
  expect(mentionsOf({ general_prompt: '', states })).toEqual(['state café_übung']);
});
