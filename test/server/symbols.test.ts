import { expect, test } from 'vitest';
import { startLanguageServer } from '../support/language-server';
import { garage } from '../support/prose-agents';

const AGENT = garage(
  'Go to [$0booking]. Go to booking. Confirm the booking. Call find_car, set `day`.',
);
const promptIn = (text) => JSON.parse(text).states[0].state_prompt;

test('a client that cannot ask gets no doubtful edit', async () => {
  const document = await (await startLanguageServer()).open(AGENT);
  const { changes } = await document.request('rename', { newName: 'slot' });
  expect(promptIn(document.edited(changes[document.uri]))).toContain(
    '[slot]. Go to booking. Confirm the booking.',
  );
  await expect(document.request('rename', { newName: 'quote' })).rejects.toThrow('already a state');
});

test('a client that can ask gets doubtful edits to confirm', async () => {
  const workspaceEdit = { documentChanges: true, changeAnnotationSupport: {} };
  const server = await startLanguageServer({ capabilities: { workspace: { workspaceEdit } } });
  const document = await server.open(AGENT);
  const { documentChanges, changeAnnotations } = await document.request('rename', {
    newName: 'slot',
  });
  const asked = documentChanges[0].edits.filter(
    (edit) => changeAnnotations[edit.annotationId].needsConfirmation,
  );
  expect(promptIn(document.edited(asked))).toContain('[booking]. Go to slot. Confirm the slot.');
  expect(asked.map(({ annotationId }) => changeAnnotations[annotationId].label)).toEqual([
    'Go to booking.',
    'Confirm the booking.',
  ]);
});

test('references and highlights from a prompt', async () => {
  const document = await (await startLanguageServer()).open(AGENT);
  const references = await document.request('references', {
    context: { includeDeclaration: false },
  });
  expect(references.map(({ range }) => document.text(range))).toEqual([
    'booking',
    'booking',
    'booking',
  ]);
  expect(await document.request('documentHighlight')).toHaveLength(4);
});
