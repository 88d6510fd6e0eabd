import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { lens, promptTab } from '../support/prompt-tabs';
import { test } from '../support/ui-test.mjs';

const VET_LINE = readFileSync('examples/vet-line.agent.json', 'utf8');

const nodesIn = (text) => JSON.parse(text).conversationFlow.nodes;

test('a flow gets its own commands, which connect a node to a new one', async ({ editor }) => {
  await editor.open('grow.agent.json', VET_LINE);
  await editor.goToText('"name": "$0Welcome"');

  await editor.runCommand('Agent JSON: Add Edge…');
  await editor.pick('The model judges');
  await editor.quickPickItems().filter({ hasText: 'Ask about the pet' }).waitFor();
  await editor.type('New node');
  await editor.pick('New node…');
  await editor.pick('Hands the call to a phone number');
  await editor.answer('Name of the new node', 'Front desk');

  await expect.poll(async () => nodesIn(await editor.text()).length).toBe(15);
  const nodes = nodesIn(await editor.text());
  expect(nodes[0].edges.at(-1).destination_node_id).toBe('front-desk');
  expect(nodes.at(-1)).toMatchObject({
    id: 'front-desk',
    type: 'transfer_call',
    display_position: { x: 700, y: 800 },
  });
});

test("a node's prompt opens under its name, and saves into its instruction", async ({ editor }) => {
  await editor.open('prompt.agent.json', VET_LINE);
  await editor.executeCommand('agentJson.editPrompt', null, 'Offer times');
  await promptTab(editor, 'Offer%20times').waitFor();
  await lens(editor, /Node\s"Offer\stimes"/).waitFor();

  await editor.goTo(1);
  await editor.type('Smile. ');
  await editor.save();

  await expect
    .poll(() => editor.readFile('prompt.agent.json'))
    .toBe(VET_LINE.replace('"Ask which day', '"Smile. Ask which day'));
});
