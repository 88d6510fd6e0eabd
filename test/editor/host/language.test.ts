import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { openFile, positionOf } from '../support/host';

describe('the agent-json language', () => {
  it('claims *.agent.json and no other JSON', async () => {
    assert.equal((await openFile('claimed.agent.json', {})).languageId, 'agent-json');
    assert.equal((await openFile('agents.json', {})).languageId, 'json');
  });

  it('takes a name in a prompt as one word, without the escape before it', async () => {
    const document = await openFile('words.agent.json', {
      general_prompt: 'Call book_visit.\nnext-step, then {{café_name}}',
    });
    const wordAt = (text) =>
      document.getText(document.getWordRangeAtPosition(positionOf(document, text)));

    assert.deepEqual(['_visit', '-step', 'fé_'].map(wordAt), [
      'book_visit',
      'next-step',
      'café_name',
    ]);
  });
});
