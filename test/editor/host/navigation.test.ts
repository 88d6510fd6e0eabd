import assert from 'node:assert/strict';
import { before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { openAgent, positionOf, provide } from '../support/host';
import { sampleAgent } from '../support/sample-agent';

describe('navigation', () => {
  let document;
  before(async () => {
    document = await openAgent('navigation.agent.json', sampleAgent());
  });

  const askAt = (provider, text) => provide(provider, document.uri, positionOf(document, text));
  const linesOf = (results) =>
    results.map(({ range, targetSelectionRange = range }) =>
      document.lineAt(targetSelectionRange.start).text.trim(),
    );

  it('goes from an edge and from the starting state to the definition', async () => {
    const fromEdge = await askAt('DefinitionProvider', '"destination_state_name": "wr$0ap_up"');
    const fromStart = await askAt('DefinitionProvider', '"starting_state": "$0greeting"');

    assert.deepEqual(linesOf(fromEdge), ['"name": "wrap_up",']);
    assert.deepEqual(linesOf(fromStart), ['"name": "greeting",']);
  });

  for (const provider of ['ReferenceProvider', 'DocumentHighlights']) {
    it(`finds every use of a state (${provider})`, async () => {
      assert.deepEqual(linesOf(await askAt(provider, '"name": "$0wrap_up"')).sort(), [
        '"destination_state_name": "wrap_up",',
        '"destination_state_name": "wrap_up",',
        '"name": "wrap_up",',
      ]);
    });
  }

  it('outlines the states with their edges', async () => {
    const symbols = await provide('DocumentSymbolProvider', document.uri);
    const states = symbols
      .filter(({ kind }) => kind === vscode.SymbolKind.Class)
      .map(({ name, children }) => [name, children.map((child) => child.name)]);

    assert.deepEqual(states, [
      ['greeting', ['→ renewal', '→ wrap_up']],
      ['renewal', ['→ wrap_up']],
      ['wrap_up', []],
    ]);
  });

  it('completes state names', async () => {
    const { items } = await askAt('CompletionItemProvider', '"starting_state": "$0greeting"');
    const names = items.map(({ label }) => label.label ?? label);

    assert.deepEqual(names.sort(), ['greeting', 'renewal', 'wrap_up']);
  });
});
