const list = (words) => words.split(',').map((word) => word.trim());

const VERBS = list(`confirm, repeat, explain, note, check, mention, offer, spell out, summarize,
  ask for, read back, look over, correct, compare, describe, write down, double-check, skip, use,
  keep, update, clarify, acknowledge, review, suggest, estimate, verify, collect, leave out, save`);
const ADJECTIVES = list(`earliest, preferred, current, previous, missing, full, exact, usual, next,
  cheapest, original, updated, unpaid, weekly, nearest, remaining, optional, expected, final, second,
  shared, written, temporary, seasonal, overdue, agreed, standard, urgent, local, long-term`);
const NOUNS = list(`address, appointment, balance, invoice, delivery date, postcode, deposit, fee,
  order number, table, surname, discount, refund, warranty, prescription, policy, route, estimate,
  opening hours, parking rules, membership, voucher, allergy, room, technician, time slot, receipt,
  contract, meter reading, tariff, complaint, payment method, referral, step, waiting list, claim`);
const PEOPLE = list(`the caller, the customer, a relative, the patient, the guest, a colleague,
  the account holder, the driver, a new client, the tenant, their assistant, the supplier`);
const EVENTS = list(`sounds unsure about, asks about, has lost, wants to change, disputes, forgets,
  cannot find, brings up, objects to, has already given, hesitates over, would like to discuss`);
const MANNERS = list(`in one sentence, slowly, without jargon, before anything else, only once,
  in a friendly tone, digit by digit, as briefly as you can, at the end of the call, right away,
  in their own words, even if the line is noisy, with a short pause — then wait, politely`);
const SYLLABLES = list(`al, ber, cor, dun, el, fen, gar, hol, is, jor, kel, lin, mar, nor, os, pem,
  quin, ros, sal, tor, ul, ven, wick, yar`);

/** Gives whole numbers below a limit, the same ones for the same seed. */
export function seededNumbers(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/**
 * A numbered list of about `length` characters. Each sentence is drawn from millions, and place
 * names are made up, so that no cache of sentences or words can flatter a server.
 */
export function prose(below, length, { variables, tools }) {
  const any = (choices) => choices[below(choices.length)];
  const thing = () => `the ${any(ADJECTIVES)} ${any(NOUNS)}`;
  const task = () => `${any(VERBS)} ${thing()} ${any(MANNERS)}`;
  const event = () => `${any(PEOPLE)} ${any(EVENTS)} ${thing()}`;
  const place = () => capitalized(any(SYLLABLES) + any(SYLLABLES) + any(SYLLABLES));
  const plain = [
    () => `${task()}, and then ${task()}.`,
    () => `If ${event()}, ${task()}.`,
    () => `When ${event()}, ${task()}.`,
    () => `Never ${any(VERBS)} ${thing()} unless ${event()}.`,
    () => `In ${place()}, ${thing()} takes ${2 + below(90)} days, so ${task()}.`,
    () => `Say "let me ${any(VERBS)} ${thing()}" whenever ${event()}.`,
  ];
  const naming = [
    () => `Compare ${thing()} with {{${any(variables)}}}, and ${task()}.`,
    () => `Call \`${any(tools)}\` once ${event()}.`,
  ];
  const sentence = () => capitalized(any(below(5) === 0 ? naming : plain)());

  let text = '## Guidelines';
  for (let line = 1; text.length < length; line++) {
    text += `\n${line}. ${sentence()} ${sentence()}`;
  }
  return text;
}

function capitalized(text) {
  return text[0].toUpperCase() + text.slice(1);
}
