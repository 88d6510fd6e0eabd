import {
  always,
  edgeTo,
  equation,
  flowOf,
  node,
  otherwise,
  runs,
  say,
  skip,
  talk,
} from '../../support/flow-builder';

export const when = (to, terms, id = undefined) => edgeTo(to, equation(terms), id);

export const sms = (id, to) =>
  node(id, 'sms', {
    instruction: { type: 'static_text', text: 'See you.' },
    success_edge: edgeTo(to, 'Sent successfully', 'sent'),
    failed_edge: edgeTo(to, 'Failed to send', 'not-sent'),
  });

/** The file decides every move and every word. */
export const phoneMenu = () =>
  flowOf(
    [
      say('n1', 'Hello.', { name: 'Welcome', ...always('n2') }),
      node('n2', 'branch', {
        name: 'Which plan',
        edges: [
          when('n3', [['{{plan}}', '==', 'gold']], 'gold'),
          when('n3', [['{{years}}', '>', '10']], 'loyal'),
        ],
        ...otherwise('n4'),
      }),
      say('n3', 'You get a text.', { name: 'Notice', ...skip('n5') }),
      say('n4', 'Write to us.', {
        name: 'Notice',
        skip_response_edge: edgeTo('n6', 'Skip response', 'leave'),
      }),
      sms('n5', 'n6'),
      node('n6', 'end', { name: 'Bye' }),
    ],
    { tools: [] },
  );

/** A model chooses between two edges with the same ends, and can leave for a global node. */
export const orderDesk = () =>
  flowOf([
    say('n1', 'Orders, hello.', {
      name: 'Welcome',
      edges: [edgeTo('n2', 'An order is late.', 'late'), edgeTo('n2', 'An order is lost.', 'lost')],
    }),
    runs('n2', {
      name: 'Look it up',
      edges: [when('n3', [['{{status}}', '==', 'sent']])],
      ...otherwise('n4'),
    }),
    talk('n3', { name: 'Explain' }),
    node('n4', 'end', { name: 'Bye' }),
    say('n5', 'We open at nine.', {
      name: 'Hours',
      global_node_setting: {
        condition: 'The caller asks when we open.',
        go_back_conditions: [
          {
            id: 'back',
            transition_condition: { type: 'prompt', prompt: 'The caller has heard it.' },
          },
        ],
      },
    }),
  ]);
