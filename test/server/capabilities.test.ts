import { describe, expect, test } from 'vitest';
import { CompletionItemKind, SymbolKind } from 'vscode-languageserver-protocol';
import { edgeTo } from '../../core/rules/example-parts';
import { startLanguageServer } from '../support/language-server';
import { textOf } from '../support/marked';

const agentTo = (destination) => ({
  states: [{ name: 'welcome', edges: [edgeTo(destination)] }, { name: 'booking' }],
});

async function ask(method, textDocument, source = agentTo('booking')) {
  const server = await startLanguageServer({ capabilities: { textDocument } });
  return (await server.open(source)).request(method);
}

describe('the outline', () => {
  test('is a tree for a client that takes one', async () => {
    const documentSymbol = {
      hierarchicalDocumentSymbolSupport: true,
      symbolKind: { valueSet: Object.values(SymbolKind) },
    };
    expect(await ask('documentSymbol', { documentSymbol })).toMatchObject([
      { name: 'welcome', children: [{ name: '→ booking', kind: SymbolKind.Event }] },
      { name: 'booking', children: [] },
    ]);
  });

  test('is a flat list, of the oldest kinds, for any other', async () => {
    const location = { uri: 'file:///project/test.agent.json', range: expect.any(Object) };
    expect(await ask('documentSymbol', { documentSymbol: undefined })).toEqual([
      { name: 'welcome', kind: SymbolKind.Class, location },
      { name: '→ booking', kind: SymbolKind.Property, location, containerName: 'welcome' },
      { name: 'booking', kind: SymbolKind.Class, location },
    ]);
  });
});

test.each([
  [{ completionItemKind: { valueSet: Object.values(CompletionItemKind) } }, 'Constant'],
  [{}, 'Value'],
])('completion keeps to the kinds that the client knows (%#)', async (completion, kind) => {
  const { items } = await ask('completion', { completion }, { general_prompt: 'At {{$0}}' });
  expect(items.find(({ label }) => label === 'current_time').kind).toBe(CompletionItemKind[kind]);
});

describe('a client without code action literals', () => {
  const textDocument = { codeAction: undefined };

  async function offerFix(answer = { applied: true }) {
    const server = await startLanguageServer({
      capabilities: { textDocument, workspace: { applyEdit: true } },
    });
    const document = await server.open(agentTo('bookng'));
    const results = [];
    server.connection.onRequest('workspace/applyEdit', ({ edit }) => {
      results.push(document.edited(edit.changes[document.uri]));
      return answer;
    });
    await expect.poll(document.published).toBeDefined();
    const { range } = document.published().find(({ code }) => code === 'unknown-destination');
    const [fix] = await document.request('codeAction', { range, context: { diagnostics: [] } });
    const run = () => server.connection.sendRequest('workspace/executeCommand', fix);
    return { server, document, fix, run, results };
  }

  test('gets commands, which send it the edit', async () => {
    const { server, fix, run, results } = await offerFix();
    expect(Object.keys(fix)).toEqual(['title', 'command', 'arguments']);
    expect(server.capabilities).toMatchObject({
      codeActionProvider: true,
      executeCommandProvider: { commands: [fix.command] },
    });

    await run();
    expect(results).toEqual([textOf(agentTo('booking'))]);
  });

  test('gets no edit that was made for an older text', async () => {
    const { document, run, results } = await offerFix();
    await document.replace('welcome', 'hello');

    await expect(run()).rejects.toThrow('The file has changed');
    expect(results).toEqual([]);
  });

  test('hears of an edit that failed', async () => {
    const { run } = await offerFix({ applied: false });
    await expect(run()).rejects.toThrow('did not accept');
  });

  test('is promised no actions if it cannot apply edits either', async () => {
    const { capabilities } = await startLanguageServer({ capabilities: { textDocument } });
    expect(capabilities.codeActionProvider).toBeUndefined();
  });
});
