import { openingOf } from './agents.mjs';
import { start } from './servers.mjs';
import { prose, seededNumbers } from './prose.mjs';

/** What is timed: 100 characters, with one variable and one order among them. */
const SENTENCES =
  ' Find out whether they live near {{city}}, and thank them warmly. If nothing is left, call end_call.';
const SUFFIX = '_after_hours';

/** What is typed after that, where memory is read. It stays on its line. */
const MORE = prose(seededNumbers(1), 3000, { variables: ['city'], tools: ['end_call'] }).replace(
  /[\n"]/g,
  ' ',
);

/** Where to type in an agent of so many stages, and what. */
export function placesIn(stages) {
  const middle = Math.floor(stages / 2);
  return {
    first: { after: openingOf(0), keys: SENTENCES },
    middle: { after: openingOf(middle), keys: SENTENCES },
    description: { after: `what step ${middle} needs.`, keys: SENTENCES },
    name: { after: `"name": "step_${middle}`, keys: SUFFIX },
  };
}

/** A new server that has checked `text` once, and a cursor in that text. */
export async function seatTypist(kind, text, { after, keys }) {
  const server = await start(kind);
  const document = await server.open(text);
  await document.findings();
  const cursor = document.after(after);
  const characters = keys + MORE;
  let typed = 0;

  const press = () =>
    document.insert({ ...cursor, character: cursor.character + typed }, characters[typed++]);
  return {
    server,
    document,
    press,
    screen: {
      start: { line: Math.max(0, cursor.line - 30), character: 0 },
      end: { line: cursor.line + 30, character: 0 },
    },
    /** One keystroke, up to all findings. */
    async type() {
      await press();
      await document.findings();
    },
  };
}
