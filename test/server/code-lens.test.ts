import { expect, test } from 'vitest';
import { bakery } from '../support/bakery-flow';
import { startLanguageServer } from '../support/language-server';

const AGENT = {
  general_prompt: 'Be brief.',
  starting_state: 'a',
  states: [{ name: 'a' }, { name: 'b', edges: [{ destination_state_name: 'a' }] }, { name: 'b' }],
};

/** The commands of each row. */
async function rowsOf(source, clientHasLensCommands = true) {
  const server = await startLanguageServer({ initializationOptions: { clientHasLensCommands } });
  const rows = [];
  for (const lens of await (await server.open(source)).request('codeLens')) {
    const { range, command } = await server.connection.sendRequest('codeLens/resolve', lens);
    (rows[range.start.line] ??= []).push(command);
  }
  return Object.values(rows);
}

const titles = (rows) => rows.map((row) => row.map(({ title }) => title).join(' | '));

test('each state has a row, and a namesake is told by its index', async () => {
  const rows = await rowsOf(AGENT);
  expect(titles(rows)).toEqual([
    'Edit prompt',
    '2 references | Edit prompt | Model view | Chat from here',
    '0 references | Edit prompt | Model view | Chat from here',
    'Edit prompt | Model view',
  ]);
  expect(rows.map((row) => row.at(-1).arguments[1])).toEqual([null, 'a', 'b', 2]);
});

test('the general prompt is all there is to a single-prompt agent', async () => {
  expect(titles(await rowsOf({ system_prompt: 'Hi.' }))).toEqual([
    'Edit prompt | Model view | Chat',
  ]);
});

test('other clients get no command that they cannot run', async () => {
  expect((await rowsOf(AGENT, false)).flat()).toEqual([
    { title: '2 references', command: '' },
    { title: '0 references', command: '' },
  ]);
});

test('a file on one line has no rows', async () => {
  expect(await rowsOf(JSON.stringify(AGENT))).toEqual([]);
});

test("a node's references are those to its id and to its name", async () => {
  expect(titles(await rowsOf(bakery('Go to the Check Shelf node.'))).slice(1, 4)).toEqual([
    '1 reference | Edit prompt | Model view | Chat from here',
    '2 references | Chat from here',
    '3 references | Chat from here',
  ]);
});
