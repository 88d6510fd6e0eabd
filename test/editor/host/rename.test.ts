import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';
import { openAgent, positionOf, provide } from '../support/host';
import { sampleAgent } from '../support/sample-agent';

const renameAt = (document, text, newName) =>
  provide('DocumentRenameProvider', document.uri, positionOf(document, text), newName);

describe('rename', () => {
  it('changes the definition and the references, and no other byte', async () => {
    const text = `\uFEFF${JSON.stringify(sampleAgent(), null, '\t').replaceAll('\n', '\r\n')}`;
    const document = await openAgent('rename.agent.json', text);

    await vscode.workspace.applyEdit(await renameAt(document, '"$0wrap_up"', 'goodbye'));
    await vscode.workspace.applyEdit(await renameAt(document, '"name": "$0greeting"', 'welcome'));
    await document.save();

    assert.equal(
      Buffer.from(await vscode.workspace.fs.readFile(document.uri)).toString(),
      text.replaceAll('wrap_up', 'goodbye').replaceAll('greeting', 'welcome'),
    );
  });

  it('refuses a name that is taken or invalid, with the reason', async () => {
    const document = await openAgent('refused.agent.json', sampleAgent());

    await assert.rejects(renameAt(document, '"$0wrap_up"', 'renewal'), /already.*renewal/);
    await assert.rejects(renameAt(document, '"$0wrap_up"', 'wrap up'), /wrap up/);
  });

  it('refuses a state that is defined twice', async () => {
    const agent = sampleAgent();
    agent.states.push({ name: 'wrap_up', state_prompt: 'Say goodbye again.' });
    const document = await openAgent('ambiguous.agent.json', agent);

    await assert.rejects(renameAt(document, '"$0wrap_up"', 'goodbye'), /more than once/);
  });
});
