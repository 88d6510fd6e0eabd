import { describe, expect, test } from 'vitest';
import { withStandIns } from '../../../../core/scenarios/drafts/privacy/stand-ins';

const said = (text) => ({ type: 'caller-said', text });
const asked = (text) => ({ type: 'model-replied', text, calls: [] });
const returned = (text) => ({ type: 'tool-returned', result: { text }, variables: {} });

function textsOf(...events) {
  return withStandIns(events).events.map((event) => event.text ?? event.result.text);
}

describe('a line of the caller', () => {
  test.each([
    ['+14158672671', '+12025550100'],
    ['It is +1 (415) 867-2671.', 'It is +1 (202) 555-0100.'],
    ['(415) 867-2671', '(202) 555-0100'],
    ['Use mine (415-867-2671).', 'Use mine (202-555-0100).'],
    ['415.867.2671 please', '202.555.0100 please'],
    ['1-800-867-2671', '1-202-555-0100'],
    ['4158672671', '2025550100'],
    ['415 867 2671 x12', '202 555 0100 x12'],
    ['415\u00a0867\u20112671', '202\u00a0555\u20110100'],
    ['4 1 5 8 6 7 2 6 7 1', '2 0 2 5 5 5 0 1 0 0'],
    ['415, 867, 2671', '202, 555, 0100'],
    ['867-2671', '555-0100'],
    ['my number is 8672671', 'my number is 5550100'],
    ['+44 (0)20 7946 0958', '+12025550100'],
    ['+49 30 1234567', '+12025550100'],
    ['+33 6 12 34 56 78', '+12025550100'],
    ['0044 20 7946 0958', '12025550100'],
    ['07700 900123', '2025550100'],
    ['030/1234567', '2025550100'],
    ['06.12.34.56.78', '2025550100'],
    ['Mi teléfono es 612 34 56 78', 'Mi teléfono es 2025550100'],
    ['电话13812345678', '电话12025550100'],
    ['About my order, try 415-867-2671', 'About my order, try 202-555-0100'],
    ['415-867-2671, 2 bikes', '202-555-0100, 2 bikes'],
    ['415-867-2671 24 hours a day', '202-555-0100 24 hours a day'],
    ['415-867-2671 / 650-867-1234', '202-555-0100 / 202-555-0101'],
    ['on 2026-03-04 415-867-2671 rang', 'on 2026-03-04 202-555-0100 rang'],
    ['+14158672671 2 times', '+12025550100 2 times'],
    ['+91 9876543210', '+12025550100'],
    ['020 7946 0958, 07700 900123', '2025550100, 2025550101'],
    ['Room 12, 415-867-2671', 'Room 12, 202-555-0100'],
    [
      'Oh, four one five, eight six seven, two six seven one.',
      'Oh, two zero two five five five zero one zero zero.',
    ],
    [
      'oh seven seven double oh nine double oh one two three',
      'two zero two five five five zero one zero zero',
    ],
    [
      'four one five eight six seven twenty-six seventy-one',
      'two zero two five five five zero one zero zero',
    ],
    ['Write to Ann.Lee+bikes@mail.example.org.', 'Write to person1@example.com.'],
    ['ann dot lee at gmail dot com, yes', 'person1 at example dot com, yes'],
    ["It's a n n 8 4 at gmail.com", "It's person1 at example.com"],
    ['4158672671@sms.example.net', 'person1@example.com'],
  ])('%s is replaced', (text, expected) => {
    expect(textsOf(said(text))).toEqual([expected]);
  });

  test.each([
    'On 2026-03-04 at 10:30, or 03/05/2026 14:00, or 04.03.2026.',
    'Call me on 2026-03-04T10:30:00+01:00',
    'Call on 20260304',
    'It costs $1,234,567.89, or 2500000 yen, or € 4158672671.',
    'Order 4158672671',
    'My order number is 415-867-2671',
    'Invoice #0123456789 and ORD-4158672671 and A4158672671',
    'Tracking 1Z999AA10123456784',
    'My card is 4111 1111 1111 1111',
    'Zip 94107-1234, from 100-2000 people, $250-1000',
    'At 37.7749295, -122.4194155 on 192.168.100.200',
    '1772620200000 and 1772620200',
    '550e8400-e29b-41d4-a716-446655440000',
    'one or two, at ten thirty',
    'Find us at bikes dot com, or look at bikes.com',
  ])('%s stays', (text) => {
    expect(textsOf(said(text))).toEqual([text]);
  });
});

test('the question tells what a bare number is', () => {
  expect(textsOf(asked('Your order number?'), said('4158672671'))[1]).toBe('4158672671');
  expect(textsOf(asked('Your phone number?'), said('61234567'))[1]).toBe('2025550100');
  expect(textsOf(asked('I have the order. And a number?'), said('4158672671'))[1]).toBe(
    '2025550100',
  );
});

test('times and ids under keys that speak of calls stay', () => {
  const result =
    '{"call_time": 1772620200, "phone_verified_at": 1772620200, "contact_id": 4158672}';

  expect(textsOf(returned(result))).toEqual([result]);
});

test('a key tells what a number is, wherever else it stands', () => {
  const result = '{"order_id": "3125550199", "phone": {"number": 86726710}, "price": 19.90}';

  expect(textsOf(said('It is 3125550199, or 8672 6710'), returned(result))).toEqual([
    'It is 3125550199, or 2025550100',
    '{"order_id": "3125550199", "phone": {"number": 2025550100}, "price": 19.90}',
  ]);
});

test('one number has one stand-in in all its spellings, and another has another', () => {
  const spellings = ['+442079460958', '020 7946 0958', '7946 0958', '+1 415 867 2671'];

  expect(textsOf(...spellings.map(said))).toEqual([
    '+12025550100',
    '2025550100',
    '2025550100',
    '+1 202 555 0101',
  ]);
});

test('a written and a spoken address are one', () => {
  const { events, replaced } = withStandIns([
    said('ann dot lee at gmail dot com'),
    said('Ann.Lee@gmail.com or bo@gmail.com'),
  ]);

  expect(events.map(({ text }) => text)).toEqual([
    'person1 at example dot com',
    'person1@example.com or person2@example.com',
  ]);
  expect(replaced).toEqual({ phones: 0, addresses: 2, recordings: 0, tokens: 0 });
});

test('no stand-in is a value of the call itself', () => {
  expect(textsOf(said('+1 202 555 0100, person1@example.com'))).toEqual([
    '+1 202 555 0101, person2@example.com',
  ]);
});

test('escapes hide nothing, in JSON within JSON or in a result that was cut short', () => {
  const nested = JSON.stringify({ body: '{"to":"\\u002b14158672671","cc":"ann\\u0040b.org"}' });

  expect(
    textsOf(returned(nested), returned('{"a": "x\\n4158672671\\nann@b.org?p=%2B14158672671')),
  ).toEqual([
    JSON.stringify({ body: '{"to":"+12025550100","cc":"person1@example.com"}' }),
    '{"a": "x\\n2025550100\\nperson1@example.com?p=%2B12025550100',
  ]);
});

test('links to recordings and tokens go, wherever they are repeated', () => {
  const result = JSON.stringify({
    recording_url: 'https://cdn.test/a1',
    access_token: 'tok_4f9a8b7c6d5e',
    help: 'https://shop.test/help',
  });

  expect(
    textsOf(returned(result), asked('Use tok_4f9a8b7c6d5e at https://cdn.test/b.wav?sig=1.')),
  ).toEqual([
    '{"recording_url":"https://example.com/removed-1","access_token":"redacted-1","help":"https://shop.test/help"}',
    'Use redacted-1 at https://example.com/removed-2.',
  ]);
});
