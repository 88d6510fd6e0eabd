const says = (text) => ({ text });
const calls = (name, args = {}, text = undefined) => ({ text, calls: [{ name, arguments: args }] });
const moves = (state, variables = {}, text = undefined) =>
  calls(`transition_to_${state}`, variables, text);

const asksWhoIsCalling = says('Of course. What is your full name and date of birth?');
const findsDana = calls('find_patient', {
  full_name: 'Jane Doe',
  date_of_birth: '1988-06-14',
  execution_message: 'Let me pull up your record.',
});

const asksAboutThePet = says('Of course. Who is the visit for, and what is the trouble?');
const notesPet = (pet_name, species, reason) => [
  moves('Note_the_details'),
  calls('extract_dynamic_variables', { pet_name, species, reason }),
];
const looksUpOwner = calls('find_owner', { phone: '+12025550123' });
const offersTimes = [
  calls('find_times', { day: '2026-03-03' }),
  says('Tomorrow I have twenty past nine, or twenty to four. Which would you like?'),
];
const books = (note) => [
  moves('Book_the_visit'),
  calls('book_visit', { time: '2026-03-03 09:20', note }),
];
const asksForANumber = says(
  'I cannot arrange that now. A nurse will ring you in ten minutes. On which number?',
);
const saysGoodbye = [moves('Goodbye'), says('Thank you for calling. Goodbye.')];

/**
 * What the endpoint answers while the examples are recorded, in the order of the requests.
 * These lines are a script. No model chose them in answer to the agents' prompts.
 */
export const SCRIPTED_REPLIES = {
  clinic: [
    // books an assessment
    moves('identify_patient', { call_reason: 'book a knee assessment' }),
    asksWhoIsCalling,
    findsDana,
    moves('book_visit', { visit_type: 'assessment' }),
    says('Thank you, Jane. Which day suits you?'),
    calls('list_open_slots', { day: '2026-03-03' }),
    says('I have Tuesday the third at half past two. Shall I book that?'),
    calls('reserve_slot', { slot_id: 's_1' }),
    moves('wrap_up'),
    says('You are booked for Tuesday at half past two, and a text will confirm it. Anything else?'),
    calls('end_call', {}, 'Goodbye, Jane.'),

    // cancels a visit, then asks about parking
    moves('identify_patient', { call_reason: 'cancel an appointment' }),
    asksWhoIsCalling,
    findsDana,
    moves('cancel_visit'),
    calls('list_visits'),
    says('I see Thursday the fifth at ten. Shall I cancel that one?'),
    calls('release_slot', { visit_id: 'v_77' }),
    moves('wrap_up'),
    says('Thursday at ten is cancelled, and a text will confirm it. Anything else?'),
    moves('reception'),
    says('Yes, parking behind the building is free.'),

    // keeps a visit after hearing of the late fee
    calls('list_visits'),
    says('That is less than a day away, so there is a late fee of 30 dollars. Still cancel?'),
    moves('reception'),
    says('Then we will see you tomorrow at ten. Can I help with anything else?'),

    // turns down the only free time
    calls('list_open_slots', { day: '2026-03-06' }),
    says('On Friday I have only eight in the morning. Would that do?'),
    moves('reception'),
    says('No problem. Can I help with anything else?'),

    // a caller with a bill reaches the front desk: the caller and the agent in turn, then the judge
    says("I'd like to make an appointment."),
    moves('identify_patient', { call_reason: 'make an appointment' }),
    asksWhoIsCalling,
    says('Actually, never mind the appointment.'),
    moves('reception'),
    says('That is fine. What else can I do for you?'),
    says('Why was my last bill so high?'),
    calls('transfer_to_front_desk', {}, 'I will put you through to the front desk.'),
    says(
      '{"reason": "Asked about the bill, the agent only transferred the call.", "passed": true}',
    ),
  ],

  'bike-shop': [
    // quotes a repair and books the drop-off
    moves('quote_repair', { fault: 'the back brake squeals and hardly stops' }),
    says('We can look at that. What kind of bike is it?'),
    calls('estimate_repair', { bike_type: 'city', work_needed: 'service the rear brake' }),
    says('That is 40 to 60 dollars, and we phone before going above it. Will you bring it in?'),
    moves('book_drop_off', { price_range: '40 to 60 dollars' }),
    says('Which day suits you, and what is your mobile number?'),
    calls('create_ticket', {
      day: '2026-03-03',
      mobile_number: '202 555 0177',
      notes: 'Rear brake squeals and is weak. Quoted 40 to 60 dollars.',
    }),
    moves('sign_off', {}, 'Your ticket number is 4 8 2 1 3.'),
    says('Is there anything else that we can do?'),
    calls('end_call', {}, 'Thank you for choosing Copper Spoke Cycles.'),

    // reports on a repair, then takes another question
    moves('repair_status', { ticket_number: '48213' }),
    calls('look_up_ticket', { ticket: '48213' }),
    moves('sign_off', {}, 'It is finished, and 55 dollars are due. We open Tuesday to Saturday.'),
    says('Is there anything else that we can do?'),
    moves('welcome'),
    says('Sure. Is that bike with us, or would you bring it in?'),

    // asks again for a ticket that does not exist
    moves('repair_status', { ticket_number: '99999' }),
    calls('look_up_ticket', { ticket: '99999' }),
    moves('welcome'),
    says('I find no ticket 9 9 9 9 9. Could you read me the number again?'),

    // lets a caller decline the estimate
    calls('estimate_repair', { bike_type: 'road', work_needed: 'replace the chain' }),
    says('That is 40 to 60 dollars, and we phone before going above it. Will you bring it in?'),
    moves('welcome'),
    says('I understand. Is there another bike that we can help with?'),
    moves('sign_off'),
    calls('end_call', {}, 'Thank you for calling Copper Spoke Cycles.'),

    // opens no ticket for a caller who backs out
    moves('welcome'),
    says('Good luck with it. Is there anything else that we can help with?'),
  ],
  'vet-line': [
    // books a visit for a known owner
    moves('Ask_about_the_pet'),
    asksAboutThePet,
    ...notesPet('Otto', 'dog', 'due for his shots'),
    looksUpOwner,
    says('Thank you. Which day suits you and Otto?'),
    ...offersTimes,
    ...books('Otto (dog), due for his shots'),
    says('Otto is booked for Tuesday at twenty past nine. Do you need anything else?'),
    ...saysGoodbye,

    // refers a rabbit, then books a cat although the text fails
    moves('Ask_about_the_pet'),
    asksAboutThePet,
    ...notesPet('Clover', 'other', 'overgrown teeth'),
    says('I am sorry that we cannot see Clover. Do you need anything else?'),
    moves('Ask_about_the_pet'),
    asksAboutThePet,
    ...notesPet('Miso', 'cat', 'scratches her ear'),
    looksUpOwner,
    says('I have no record under this number. What is your full name?'),
    moves('Owner_known'),
    says('Thank you, Jane. Which day suits you and Miso?'),
    ...offersTimes,
    ...books('Miso (cat), scratches her ear'),
    says('Miso is booked for Tuesday at twenty past nine. Do you need anything else?'),

    // takes a message when the time is gone
    says('Which day suits you and Otto?'),
    ...offersTimes,
    ...books('Otto (dog), shots'),
    asksForANumber,
    ...saysGoodbye,

    // gives the opening hours and goes back, but no time suits
    says('Which day suits you and Otto?'),
    calls('jump_to_Opening_hours'),
    says('We are open from eight to six on weekdays, and until noon on Saturdays.'),
    calls('go_back'),
    says('So which day suits you?'),
    moves('Anything_else'),
    says('Then nothing is booked for now. Do you need anything else?'),

    // puts an emergency through
    calls('jump_to_Emergency'),

    // takes a message when the vet on duty does not answer
    calls('jump_to_Emergency'),
    asksForANumber,

    // lets a wrong number go
    ...saysGoodbye,
  ],
};
