import { describe, expect, test } from 'vitest';
import { PROSE_RULES } from '../../../../core/rules/prose';
import { summaryOf } from '../../../support/findings';
import { garage } from '../../../support/prose-agents';
import { END, flow, talk, to } from '../flows/flows';

const findingsFor = (prompt) => summaryOf(PROSE_RULES, garage(prompt));

function reports(rule, name, prompts) {
  test.each(prompts)('%j', async (prompt) => {
    expect(await findingsFor(prompt)).toEqual([`warning ${rule} «${name}»`]);
  });
}

function isQuietOn(prompts) {
  test.each(prompts)('%j', async (prompt) => {
    expect(await findingsFor(prompt)).toEqual([]);
  });
}

describe('a move without an edge', () => {
  reports('missing-edge', 'confirm', [
    'If they agree -> [confirm]',
    '- Agreed → [confirm]',
    'No → [confirm]',
    'Go to [confirm].',
    "When done, move on to the 'confirm' state.",
    'Then transition to the confirm state.',
    'Transition to confirm.',
    'Switch to state `confirm`.',
    'Call transition_to_confirm.',
    'If they agree, transition_to_confirm.',
    'Wenn alles passt, wechsle in den Zustand confirm.',
    'Si acepta, pasa al estado confirm.',
  ]);
  reports('missing-edge', 'call_closure', [
    'Transition to call_closure.',
    'If they do not want anything, go to call_closure.',
    'If they want nothing go to call_closure.',
    'If they cannot come then proceed to `call_closure`.',
    'Do not argue. Go straight to call_closure.',
    'Do not argue, just go to call_closure.',
    'Never linger - always transition to call_closure.',
    "Don't forget to transition to call_closure.",
    'You must always transition to call_closure when done.',
    'Tell them you will write, and go to call_closure.',
    'If they want to call back later, go to call_closure.',
    '## Steps\n1. Greet.\n2. **Transition to** `call_closure`',
    'Never:\n- guess\n\nWhen done, transition to call_closure.',
    '## Never\n- guess\n## Next\n- Go to call_closure',
    'Rules:\r\n- Be brief\r\n- Go to call_closure\r\n',
    'Transition to call_closure. If in doubt, transition to call_closure.',
  ]);
  reports('missing-edge', 'Confirm', ['Transition to the Confirm state.']);
  reports('missing-edge', 'confirm', ['If new, go to [booking], otherwise go to [confirm].']);
});

describe('a move to no state', () => {
  reports('unknown-state-mention', 'payment', [
    'If they want to pay -> [payment]',
    'Pay → [payment]',
    "Go to the 'payment' state.",
    'Transition to the payment state.',
    'Then transition to payment.',
    'Call `transition_to_payment` now.',
    'Wechsle zu [payment].',
  ]);
  reports('unknown-state-mention', 'wrap_up', ['Transition to wrap_up.', 'Then go to `wrap_up`.']);
  reports('unknown-state-mention', 'find_car', [
    'Transition to find_car.',
    'Go to the find_car state.',
    'If they have a plate -> [find_car]',
  ]);
  reports('unknown-state-mention', 'send_offer', ['Wants it in writing -> [send_offer]']);
});

describe('a tool of another state', () => {
  reports('unavailable-tool', 'book_service', [
    'Call book_service.',
    'Call `book_service` with the day.',
    'Use "book_service" to book.',
    "Run 'book_service'.",
    'Now invoke book_service().',
    'Use the book_service tool.',
    'Call the function `book_service` and do not speak.',
    'Call `book_service` if they do not object.',
    'Save the values, then call book_service and transition to booking.',
    'Call `book_service` and set `car_model`.',
    'Agreed -> book_service',
    'Book the agreed slot using book_service.',
    'Once they agree, reserve it by calling `book_service`.',
    "Thank them and book the caller's visit with the `book_service` tool.",
    'Schedule it for {{day}} via book_service, then say goodbye.',
    'Buche den Termin mit `book_service`.',
    'Rufe dann `book_service` auf.',
    'Wenn der Kunde nicht absagt, nutze das Tool book_service.',
    'Llama a `book_service`.',
    'Si no hay dudas, usa la herramienta book_service.',
  ]);
});

describe('a tool that does not exist', () => {
  reports('unavailable-tool', 'check_stock', [
    'Call check_stock.',
    'First, call `check_stock`.',
    'Use check_stock to see what we have.',
    'Use the "check_stock" tool.',
    'Run check_stock().',
    'Look up the part using the check_stock tool.',
    'Call `check_stock` and set `part_count`.',
  ]);
  reports('unavailable-tool', 'checkStock', ['Call checkStock.']);
  reports('unavailable-tool', 'weather', ['Call `weather`.', 'Use weather().']);
});

describe('orders that can be carried out', () => {
  isQuietOn([
    'Wants a slot -> [booking]\nWants a price → [quote]',
    'Call find_car, then call transition_to_booking in the same reply.',
    'Say goodbye and call `end_call` in the same reply.',
    'Done -> [end_call]',
    'Call [find_car]. If it fails -> [find_car]',
    'Call END_CALL.',
    'Transition to the Booking state.',
    'Return to [main].',
    'Go to the quote state.',
    'Call `find_car` and set `has_car`.',
  ]);
});

describe('prohibitions', () => {
  isQuietOn([
    'Never call book_service here.',
    'Do NOT call `book_service`.',
    'Don’t use book_service yet.',
    'You must not call transition_to_confirm.',
    'Never transition to call_closure.',
    'Do not, under any circumstances, call book_service.',
    'Do not quote prices, promise dates or call book_service.',
    'If unsure do not call book_service.',
    'There is no need to call book_service.',
    'Avoid calling book_service.',
    'Never book a slot using book_service.',
    'Do not check or book anything with `book_service`.',
    'Book it, but not with `book_service`.',
    'You cannot book or call book_service.',
    'Ask first instead of calling book_service.',
    'Do not\ncall book_service.',
    'Never: call book_service',
    'Never:\n- guess\n- call book_service\n- go to [confirm]',
    '**Never:**\n\n1. Call book_service\n\n2. Transition to wrap_up',
    'Never:\nCall book_service\nGo to [confirm]',
    "## Don'ts\n\n- Call book_service",
    '## What not to do\n### Tools\n- Call book_service',
    '- You must not:\n  - call book_service',
    '❌ Call book_service',
    'Transition to call_closure is not allowed.',
    'Rufe `book_service` nicht auf.',
    'Rufe niemals book_service auf.',
    'Wechsle nie zu [confirm].',
    'No llames a `book_service`.',
    'No use book_service.',
    'Nunca:\n- Llamar a book_service',
  ]);
});

describe('descriptions and references back', () => {
  isQuietOn([
    'book_service runs later.',
    '`transition_to_confirm` is for the booking state.',
    '- transition_to_confirm: ends the booking',
    'The next state will call book_service.',
    'The booking state calls book_service.',
    'You will call book_service once they have a day.',
    'Later, call book_service.',
    'Call book_service in the next state.',
    'Call book_service only in the booking state.',
    'In the booking state, call book_service.',
    'Transition to booking and call book_service.',
    'Go to [booking]. There, call book_service, then go to [confirm].',
    '### In [booking]\n- Call book_service',
    'What happens next:\n- Call book_service',
    'Before you call book_service, a day is needed.',
    'Collect the day so that we can call book_service.',
    'Flow: main -> booking -> [confirm] -> [call_closure]',
    'You came here from [confirm].',
    'The caller may have been sent back from the call_closure state.',
    'If the caller moves on to [confirm] later, the day is read back.',
    'If they go to call_closure, the call ends.',
    'The transition to call_closure happens by itself.',
    'Das System ruft später book_service auf.',
    'El sistema llama a book_service.',
    'Say: "I will now go to [confirm] and call book_service."',
    "Say 'Please call book_service, it's free.'",
    '## Example\nAgent: call check_stock',
    'For example, call check_stock.',
    'Slots are booked using book_service.',
    'The next state will book it using book_service.',
    'In the booking state, book it using book_service.',
    'Book it later using book_service.',
    'Transfer requests are handled with `book_service`.',
    'Check the visit that was made with `book_service`.',
    'Cancel the visit made with `book_service`.',
    'Check the slot booked earlier via book_service.',
    'Check the day before you go on with book_service.',
    'Verify the day with book_service results.',
  ]);
});

describe('ordinary language', () => {
  isQuietOn([
    'Confirm the booking, and give a quote.',
    'Proceed to confirm the details.',
    'Go back to the booking.',
    'Transition to confirm the details.',
    'Transfer to a human. Transfer to front_desk. Transition to a human.',
    'Move to the next step. Move to the next state. Transition to the appropriate state.',
    'Go to step 3. Go to step_4. Go to [Step 2].',
    'Go to [goodbye].\n\n## Goodbye\nThank them.',
    'Go to the website. Go to "Settings". Go to [Settings]. Go to www.example.com/my_page.',
    'Transition to Spanish. Transition to voicemail.',
    'Transition to a calm state.',
    'Call 911. Call `911`. Call back. Call the customer. Call McDonald. Call them by name.',
    'Call {{user_number}}. Call [phone_number]. Call phone_number.',
    'Read back: [phone_number]. Their number -> [phone_number]',
    'Use `car_model`. Use `order_id` to find it. Use snake_case. Use WhatsApp.',
    'Use the calendar tool.',
    'Find the part using `search_term`. Look it up with `car_model`.',
    'Ask which state they live in. State your name.',
    'If they move to another state, note it. Move to Washington state.',
    'Go to the state office. Transfer to the Texas state office.',
    'Use transition_to_<state> or transition_to_{{next}} to move.',
    'Reply with {"a": {"b": 1}}.',
    'Geh zur Webseite. Ruf den Kunden an.',
    'Pasa al siguiente paso. Llama al cliente. Ve al estado de Texas.',
  ]);
});

test.each([
  ['one letter', 'a'],
  ['joints', 'aB_'],
  ['orders', 'call find_car '],
  ['prohibitions', 'never call book_service and '],
  ['marks', '["`\'*“ '],
  ['actions', 'book it with a_b '],
  ['arrows', '->'],
  ['headings', 'x:\n '],
  ['spaces', ' '],
])('gets through 100 KB of %s', async (_, unit) => {
  const prompt = `${unit.repeat(100_000 / unit.length)}.\n\n# End\nGo to [confirm].`;
  expect(await findingsFor(prompt)).toEqual(['warning missing-edge «confirm»']);
});

describe('what only looks like an order', () => {
  isQuietOn([
    'Transition to asking for their date of birth.',
    'After the small talk, transition to business.',
    'Pronounce: "St." -> [street], "Dr." -> [drive]',
    'Say numbers like this: 25 -> [twenty-five]',
    'Status mapping:\n- active -> [ok]\n- lapsed -> [needs_review]',
    'Out of scope for this state:\n- Go to call_closure',
    'Go to call_closure: NOT in this state.',
    'Do not just go to call_closure.',
  ]);
});

describe('orders in ordinary words', () => {
  reports('missing-edge', 'call_closure', [
    'If it is urgent (e.g. smoke), transition to call_closure.',
    'If it is urgent, for example smoke, go to call_closure.',
    'Go to call_closure for anything else, e.g. a complaint.',
    'If no: call_closure.',
    'Do not argue, transition to call_closure.',
  ]);
  reports('missing-edge', 'call closure', [
    'If they are done, transition to call closure.',
    'Go to call closure.',
  ]);
  reports('unavailable-tool', 'book_service', [
    'If yes: transition to booking. If it is today: book_service.',
    '- If they agree, `book_service`',
    'Otherwise: book_service',
    'Do not wait, call book_service at once.',
    'Never guess - call book_service.',
    'Confirm the slot via `book_service`.',
    'Is it today?\n- Yes: book_service\n- No: say goodbye',
    'Next step: book_service',
    'Make a call to book_service with the day.',
    'Using book_service, reserve the slot.',
    'With the `book_service` tool, reserve the slot.',
    'Before you answer, query book_service.',
  ]);
  reports('unavailable-tool', 'alert_team', [
    'Page the mechanic with the alert_team tool.',
    'Do not wait, call alert_team.',
  ]);
  isQuietOn([
    'Use other tools (e.g. call book_service) only in later states.',
    'Do not guess, call book_service, or promise a day.',
    'Never, ever, call book_service.',
    'Under no circumstances, call book_service.',
    'If asked, book_service is for later.',
    'If urgent: high_priority.',
    'Yes: high_priority',
    'Using customer_name, confirm the visit.',
    'With book_service, visits are quick to book.',
    'Never make a call to book_service here.',
    'If they cannot come, call it a "home_visit".',
    'Call them `walk_in` in your notes.',
    'Transfer to call closure.',
  ]);
});

describe('the general prompt', () => {
  const general = (prompt) => summaryOf(PROSE_RULES, garage('Greet.', { general_prompt: prompt }));

  test.each([
    ['If at any point they are rude, transition to call_closure.', 'missing-edge «call_closure»'],
    ['## In every state\n- If they are rude, go to call_closure.', 'missing-edge «call_closure»'],
    ['At any time, call find_car if they give a plate.', 'unavailable-tool «find_car»'],
  ])('%j gets one finding', async (prompt, finding) => {
    expect(await general(prompt)).toEqual([`warning ${finding}`]);
  });

  test.each([
    'When all is done, transition to call_closure.',
    'Call book_service once they agree.',
    'At any point, call end_call if they are rude.',
  ])('%j can be followed', async (prompt) => expect(await general(prompt)).toEqual([]));
});

test.each([
  [
    'tools',
    'Finds a car. Then call transition_to_payment.',
    ['warning unknown-state-mention «payment»'],
  ],
  [
    'tools',
    'Finds a car. Call book_service afterwards.',
    ['warning unavailable-tool «book_service»'],
  ],
  [
    'edges',
    'They want a slot. Transition to wrap_up.',
    ['warning unknown-state-mention «wrap_up»'],
  ],
  ['edges', 'Transition to scheduling when they want a slot.', []],
  ['edges', 'They want a slot. Call book_service next.', []],
])('in the description of one of the %s, %j gives %j', async (list, description, expected) => {
  const agent = garage('Greet.');
  agent.states[0][list][0].description = description;
  expect(await summaryOf(PROSE_RULES, agent)).toEqual(expected);
});

describe('orders in looser words', () => {
  reports('unavailable-tool', 'book_service', [
    'Finalize the visit using the book_service function.',
    'Secure the slot through book_service.',
    'Do not hang up, but call book_service.',
    'The agent should call book_service now.',
  ]);
  reports('unavailable-tool', 'slot booking', ['Trigger the function: "slot booking"']);
  isQuietOn([
    'The agent should not call book_service.',
    'Never complete a visit through book_service.',
    'Trigger the function "find car".',
    'Use the "forgot password" function on our website.',
  ]);
});

describe('an unknown tool as the way to do something', () => {
  const inBothKinds = (prompt) =>
    Promise.all([
      findingsFor(prompt),
      summaryOf(PROSE_RULES, flow([talk('a', prompt, to('end')), END])),
    ]);

  test.each([
    ['Send it via send_receipt_sms.', 'send_receipt_sms'],
    ['If they agree, text the address via `send_email`, then say goodbye.', 'send_email'],
    ['Look up the part via checkStock.', 'checkStock'],
    ['Reserve the part by calling reserve_part.', 'reserve_part'],
  ])('%j', async (prompt, name) => {
    const expected = [`warning unavailable-tool «${name}»`];
    expect(await inBothKinds(prompt)).toEqual([expected, expected]);
  });

  test.each([
    'Send it via SMS. Send it via WhatsApp. Send it via text_message.',
    'Contact them via preferred_channel.',
    'Find the part via `search_term`.',
    'Transfer them via transfer_line.',
    'Cancel it via the cancel_link.',
    'Register them via check_in.',
    'Book it with send_reminder.',
    'Never send it via send_receipt_sms.',
    'Receipts are sent via send_receipt_sms.',
    'The office will send it via send_receipt_sms.',
  ])('%j names none', async (prompt) => {
    expect(await inBothKinds(prompt)).toEqual([[], []]);
  });
});
