import { expect, test } from 'vitest';
import { edgeTo } from '../../core/rules/example-parts';
import { startLanguageServer } from '../support/language-server';
import { textOf, withCursor } from '../support/marked';

const agentTo = (destination, prompt = 'Say hello.') => ({
  states: [
    { name: 'welcome', state_prompt: prompt, edges: [edgeTo(destination)] },
    { name: 'booking' },
  ],
});

/** The actions at `$0`, each with the text that it leaves. */
async function actionsAt(source, context = {}, initialize = {}) {
  const document = await (await startLanguageServer(initialize)).open(source);
  const { text, offset } = withCursor(source);
  const lines = text.slice(0, offset).split('\n');
  const cursor = { line: lines.length - 1, character: lines.at(-1).length };
  const actions = await document.request('codeAction', {
    range: { start: cursor, end: cursor },
    context: { diagnostics: [], ...context },
  });
  return actions.map((action) => ({
    ...action,
    result: document.edited(action.edit.changes[document.uri]),
  }));
}

test('offers the best quick fix first, tied to its diagnostic', async () => {
  const [first] = await actionsAt(agentTo('book$0ng'));
  expect(first).toMatchObject({
    title: 'Change to "booking"',
    kind: 'quickfix',
    isPreferred: true,
    diagnostics: [{ code: 'unknown-destination' }],
    result: textOf(agentTo('booking')),
  });
});

test.each([
  [undefined, ['quickfix', 'refactor.rewrite']],
  [['quickfix'], ['quickfix']],
  [['refactor'], ['refactor.rewrite']],
  [['refactor.extract'], []],
  [['source'], ['source.fixAll']],
])('asked for %j, gives %j', async (only, kinds) => {
  const actions = await actionsAt(agentTo('book$0ng'), { only });
  expect([...new Set(actions.map(({ kind }) => kind))]).toEqual(kinds);
});

test('fixes all that leaves nothing to choose', async () => {
  const [action] = await actionsAt(agentTo('book$0ng'), { only: ['source.fixAll'] });
  expect(action.result).toBe(textOf({ starting_state: 'welcome', ...agentTo('bookng') }));
});

test('offers refactors inside a prompt only when asked', async () => {
  const source = agentTo('booking', 'Say $0hello.');
  expect(await actionsAt(source, { triggerKind: 2 })).toEqual([]);
  expect(await actionsAt(source, { triggerKind: 1 })).not.toEqual([]);
});

test('names a command only to a client that has it', async () => {
  const commandsFor = async (initializationOptions) =>
    (await actionsAt({ general_prompt: '$0' }, {}, { initializationOptions })).map(
      (action) => action.command?.command,
    );
  expect(await commandsFor({})).toEqual([undefined]);
  expect(await commandsFor({ clientSelectsBlanks: true })).toEqual(['agentJson.selectBlanks']);
});

test('offers the conversion only to a client that can run it', async () => {
  const fixesFor = async (initializationOptions) => {
    const server = await startLanguageServer({ initializationOptions });
    const document = await server.open({ llm_id: 'llm_1', ...agentTo('booking') });
    const cursor = { line: 2, character: 4 };
    const actions = await document.request('codeAction', {
      range: { start: cursor, end: cursor },
      context: { diagnostics: [], only: ['quickfix'] },
    });
    return actions.flatMap(({ command }) => command?.command ?? []);
  };
  expect(await fixesFor({ clientConverts: true })).toEqual(['agentJson.convertToFlow']);
  expect(await fixesFor({})).toEqual([]);
});
