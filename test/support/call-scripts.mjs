import { readFileSync } from 'node:fs';
import { agent, BEGIN, failedTool, hangUp, move, tool, transition, user } from './call-items.mjs';

/**
 * What can happen in a call to the examples `clinic` and `vet-line`. A script has its share of the
 * calls, the kinds of problem that it plants, and `play`, which takes `pick` and gives the items.
 */
export const SCRIPTS = { clinic: clinicScripts(), 'vet-line': vetScripts() };

function script(name, share, ended, play, problems = []) {
  return { name, share, ended, problems, play: (pick) => play(pick).flat(Infinity) };
}

function clinicScripts() {
  const people = ['Dana Example', 'Sam Sample', 'Alex Madeup', 'Robin Nobody'];
  const hello = agent('Thanks for calling Harborside Physiotherapy. What can I do for you today?');
  const asks = (reason) => [
    hello,
    user(`Hi, I'd like to ${reason}, please.`),
    transition('identify_patient', { call_reason: reason }),
    agent('Of course. May I have your full name and'),
    user('Sure.'),
    agent('your date of birth?'),
  ];
  const patient = { full_name: people[0], date_of_birth: '1984-03-09' };
  const identified = (pick, reason, args = patient) => {
    const name = pick(people);
    return [
      asks(reason),
      user(`${name}.`),
      user('The ninth of March, 1984.'),
      agent('One moment while I pull up your record.'),
      tool(
        'find_patient',
        { ...args, full_name: name },
        { patient: { id: 'p-1042', preferred_name: name.split(' ')[0] } },
      ),
    ];
  };
  const offered = (pick, args) => [
    identified(pick, 'book a visit', args),
    agent('Thank you, I have found your record. What kind of visit do you need?'),
    user('A follow-up for my knee.'),
    transition('book_visit', { visit_type: 'follow-up' }),
    agent('Which day suits you?'),
    user(pick(['Tuesday, if you can.', 'How about the eighth?'])),
    tool(
      'list_open_slots',
      { day: '2026-12-08' },
      {
        slots: [
          { id: 's-17', time: '09:30' },
          { id: 's-22', time: '14:30' },
        ],
      },
    ),
    agent('On Tuesday the eighth I have half past nine, or half past two.'),
  ];
  const chosen = [
    user('Half past two is good.'),
    agent('Tuesday the eighth at half past two. Shall I reserve it?'),
    user('Yes, please.'),
  ];
  const reserve = (slot = 's-22') =>
    tool('reserve_slot', { slot_id: slot }, { status: 'reserved' });
  const goodbye = [user('No, that is all. Thank you.'), agent('Take care. Goodbye!'), hangUp()];
  const wrapUp = (name = '') => [
    transition('wrap_up'),
    agent(`That is arranged${name}, and a text message will confirm it. Is there anything else?`),
    goodbye,
  ];
  const bounce = [
    agent('I cannot find that record. Is this about an appointment?'),
    user('Well, it is for my son.'),
    transition('reception'),
    agent('I see. What can I do for him?'),
    user('He needs an appointment.'),
    transition('identify_patient', { call_reason: 'book for a son' }),
  ];
  const questions = [
    'Is it a long walk from the bus?',
    'Do you take my insurance?',
    'Who would I see?',
    'Is she any good?',
    'What should I wear?',
    'Can I bring my dog?',
    'Can you just put me down for Tuesday?',
    'Hello? Tuesday?',
  ];
  return [
    script('books', 36, 'agent_hangup', (pick) => [offered(pick), chosen, reserve(), wrapUp()]),
    script('cancels', 14, 'agent_hangup', (pick) => [
      identified(pick, 'cancel a visit'),
      transition('cancel_visit'),
      tool('list_visits', {}, { visits: [{ id: 'v-7', start: '2026-12-10 11:00' }] }),
      agent('I see Thursday the tenth at eleven. Shall I cancel that one?'),
      user('Yes.'),
      tool('release_slot', { visit_id: 'v-7' }, { status: 'cancelled' }),
      wrapUp(),
    ]),
    script('asks-hours', 10, 'user_hangup', () => [
      hello,
      user('When do you close?'),
      agent('We are open Monday to Friday, until 6 PM.'),
      user('Thanks, bye.'),
    ]),
    script('leaves', 8, 'user_hangup', (pick) => [
      offered(pick),
      user('Neither works. Never mind.'),
    ]),
    script('wants-a-person', 5, 'call_transfer', () => [
      hello,
      user('I have a question about my bill.'),
      agent('I will put you through.'),
      tool('transfer_to_front_desk', {}, 'Transferred.'),
    ]),
    script('goes-back', 4, 'agent_hangup', () => [
      asks('book a visit'),
      bounce,
      agent('What is his name?'),
      user('Actually, he will ring you himself.'),
      agent('That is fine. Anything else?'),
      goodbye,
    ]),
    script('falls-silent', 3, 'inactivity', () => [
      asks('book a visit'),
      agent('Are you still there?'),
      agent('Are you still there?'),
      agent('Are you still there?'),
    ]),
    script(
      'calendar-down',
      6,
      'user_hangup',
      (pick) => [
        offered(pick),
        chosen,
        failedTool('reserve_slot', { slot_id: 's-22' }, 'Request failed with status code 503'),
        agent('I am sorry, I cannot reach the calendar.'),
      ],
      ['tool-failed'],
    ),
    script(
      'stuck',
      4,
      'user_hangup',
      () => [
        hello,
        questions.map((question, index) => [
          user(question),
          agent(index % 2 ? 'The front desk would know that.' : 'I am not sure about that, sorry.'),
        ]),
      ],
      ['stuck'],
    ),
    script(
      'says-placeholder',
      3,
      'agent_hangup',
      (pick) => [offered(pick), chosen, reserve(), wrapUp(', {{patient_name}}')],
      ['spoken-placeholder'],
    ),
    script('circles', 2, 'user_hangup', () => [asks('book a visit'), bounce, bounce, bounce], [
      'loop',
    ]),
    script(
      'no-birth-date',
      2,
      'agent_hangup',
      (pick) => [offered(pick, {}), chosen, reserve(), wrapUp()],
      ['missing-argument'],
    ),
    script('old-edge', 1, 'agent_hangup', (pick) => [identified(pick, 'check a visit'), wrapUp()], [
      'unknown-move',
    ]),
    script(
      'sends-placeholder',
      1,
      'agent_hangup',
      (pick) => [offered(pick), chosen, reserve('{{slot_id}}'), wrapUp()],
      ['placeholder-argument'],
    ),
    script(
      'false-promise',
      1,
      'user_hangup',
      (pick) => [
        offered(pick),
        user('Half past two.'),
        agent('Lovely, you are booked for Tuesday.'),
        user('Great, bye.'),
      ],
      ['broken-guarantee'],
    ),
  ];
}

function vetScripts() {
  const file = new URL('../../examples/vet-line.agent.json', import.meta.url);
  const { nodes, components } = JSON.parse(readFileSync(file, 'utf8')).conversationFlow;
  const all = [...nodes, ...components.flatMap((component) => component.nodes)];
  const named = (name) =>
    all.find((node) => node.name === name) ?? { id: 'node-1765100000001', name };
  /** The moves through these nodes, the first being where the call is. */
  const through = (...names) =>
    names.slice(1).map((name, index) => move(named(names[index]), named(name)));
  const hello = [
    move(BEGIN, named('Welcome')),
    agent('Larkfield Vets, this is Robin. How can I help you and your pet?'),
  ];
  const asked = [
    hello,
    user('I need to bring my pet in.'),
    through('Welcome', 'Ask about the pet'),
    agent('What is your pet called, what kind of animal is it, and what is the matter?'),
  ];
  const noted = (pick, species = pick(['dog', 'cat'])) => {
    const pet = pick(['Otto', 'Miso', 'Pepper']);
    return [
      user(`${pet} is a ${species === 'other' ? 'gecko' : species}, and is not eating.`),
      through('Ask about the pet', 'Note the details'),
      tool('extract_dynamic_variables', '', { pet_name: pet, species, reason: 'not eating' }),
      through('Note the details', 'Do we treat it?'),
    ];
  };
  const offered = (pick, phone = '+12025550101') => [
    noted(pick),
    through('Do we treat it?', 'Identify the owner', 'Look up the number'),
    tool('find_owner', { phone }, { owner: { id: 'o-311' } }),
    through('Look up the number', 'Owner known', 'Identify the owner', 'Offer times'),
    agent('Which day suits you?'),
    user('Tomorrow.'),
    tool('find_times', { day: '2026-12-08' }, { times: ['09:00', '15:20'] }),
    agent('I have nine, or twenty past three.'),
    user('Nine, please.'),
    through('Offer times', 'Book the visit'),
    agent('One moment while I put that in the diary.'),
  ];
  const visit = { time: '2026-12-08 09:00', note: 'Not eating.' };
  const goodbye = (from) => [
    through(from, 'Goodbye'),
    agent('Thank you for calling. Goodbye!'),
    hangUp(),
  ];
  const anythingElse = [
    agent('Is there anything else?'),
    user('No, thanks.'),
    goodbye('Anything else'),
  ];
  const booked = [
    tool('book_visit', visit, { status: 'booked', time: visit.time }),
    through('Book the visit', 'Text the booking'),
    tool('send_sms', {}, 'Sent.'),
    through('Text the booking', 'Anything else'),
    anythingElse,
  ];
  const referred = (pet = 'your gecko') => [
    through('Do we treat it?', 'Refer elsewhere'),
    agent(
      `We only treat dogs and cats, but Riverside Exotics on Mill Lane would be glad to see ${pet}.`,
    ),
    through('Refer elsewhere', 'Anything else'),
  ];
  const hours = [
    user('When are you open, by the way?'),
    move(named('Ask about the pet'), named('Opening hours'), 'global'),
    agent('From eight to six on weekdays, and until noon on Saturdays.'),
    user('Good.'),
    move(named('Opening hours'), named('Ask about the pet'), 'global_go_back'),
    agent('Now, about your pet?'),
  ];
  const again = (pick) => [
    noted(pick, 'other'),
    referred(),
    user('But I want to book with you.'),
    through('Anything else', 'Ask about the pet'),
    agent('Which pet is it for?'),
  ];
  return [
    script('books', 45, 'agent_hangup', (pick) => [asked, offered(pick), booked]),
    script('asks-hours', 10, 'agent_hangup', (pick) => [asked, hours, offered(pick), booked]),
    script('exotic', 10, 'agent_hangup', (pick) => [
      asked,
      noted(pick, 'other'),
      referred(),
      anythingElse,
    ]),
    script('leaves', 9, 'user_hangup', () => [asked, user('Oh, I will ring back.')]),
    script('wrong-number', 5, 'agent_hangup', () => [
      hello,
      user('Sorry, wrong number.'),
      goodbye('Welcome'),
    ]),
    script('emergency', 4, 'call_transfer', () => [
      hello,
      user('My dog ate rat poison!'),
      move(named('Welcome'), named('Emergency'), 'global'),
      agent('I am putting you through to the vet on duty now.'),
      tool('transfer_call', {}, 'Transferred.'),
    ]),
    script(
      'diary-down',
      6,
      'agent_hangup',
      (pick) => [
        asked,
        offered(pick),
        failedTool('book_visit', visit, 'The request timed out.'),
        through('Book the visit', 'Take a message'),
        agent('A nurse will ring you back. On which number?'),
        user('This one.'),
        goodbye('Take a message'),
      ],
      ['tool-failed'],
    ),
    script(
      'web-call',
      4,
      'agent_hangup',
      (pick) => [asked, offered(pick, '{{user_number}}'), booked],
      ['placeholder-argument'],
    ),
    script(
      'stuck',
      3,
      'user_hangup',
      () => [
        asked,
        ['It is a stray.', 'It has no name.', 'I told you, no name.'].map((line) => [
          user(line),
          agent('And what is your pet called?'),
        ]),
      ],
      ['stuck'],
    ),
    script('circles', 2, 'user_hangup', (pick) => [asked, again(pick), again(pick), again(pick)], [
      'loop',
    ]),
    script(
      'old-node',
      1,
      'agent_hangup',
      () => [
        hello,
        user('What does a check-up cost?'),
        through('Welcome', 'Prices'),
        agent('It is forty dollars.'),
        user('Thanks.'),
        goodbye('Prices'),
      ],
      ['unknown-move'],
    ),
    script(
      'says-placeholder',
      1,
      'agent_hangup',
      (pick) => [asked, noted(pick, 'other'), referred('{{pet_name}}'), anythingElse],
      ['spoken-placeholder'],
    ),
  ];
}
