import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { hintsIn, openAgent, positionOf, replaceText } from '../support/host';
import { sampleAgent } from '../support/sample-agent';

describe('token hints', () => {
  it('stand before each prompt', async () => {
    const document = await openAgent('hints.agent.json', sampleAgent());
    const prompts = ['"You answer', '"Ask how', '"Ask for', '"Say goodbye'];

    assert.deepEqual(
      (await hintsIn(document)).map(({ position }) => position),
      prompts.map((prompt) => positionOf(document, prompt)),
    );
  });

  it('count the unsaved prompt, and break the total down', async () => {
    const document = await openAgent('counted.agent.json', sampleAgent());
    const lastHint = async () => (await hintsIn(document)).at(-1);
    assert.match((await lastHint()).label, /^3 tokens · about \d+/);

    await replaceText(document, 'Say goodbye.', 'Say goodbye to the caller.');

    const { label, tooltip } = await lastHint();
    assert.match(label, /^6 tokens · about \d+/);
    assert.match(tooltip.value, /State prompt \| 6 /);
    await document.save();
  });
});
