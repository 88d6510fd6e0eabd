import { expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { anchorOf, findOwner, namingOf } from '../../../../core/features/prompts/anchor';
import { promptEdits } from '../../../../core/features/prompts/prompt-edits';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { node, talk } from '../../../support/flow-builder';
import { retellFlow } from '../../../support/flow-parts';

const agentOf = (nodes) => readAgentFile(JSON.stringify(retellFlow(nodes))).agent;

/** The node after its prompt is saved as "New.", or why that is refused. */
function saved(written) {
  const text = JSON.stringify(retellFlow([written]));
  const { agent } = readAgentFile(text);
  const edits = promptEdits(text, { agent, stage: agent.stages[0] }, 'New.');
  return 'reason' in edits ? edits.reason : JSON.parse(applyEdits(text, edits)).nodes[0];
}

test('an anchor goes by the id among namesakes, and shows the name', () => {
  const [first, second] = ['n1', 'n2'].map((id) => talk(id, { name: 'Conversation' }));
  const agent = agentOf([first, second]);
  const anchor = anchorOf({ agent, stage: agent.stages[1] });
  const rewritten = talk('n2', { name: 'Pay', instruction: { type: 'prompt', text: 'Other.' } });

  expect(namingOf(anchor)).toMatchObject({ title: 'Conversation', words: { Stage: 'Node' } });
  expect(findOwner(anchor, agentOf([rewritten, first])).stage.title).toBe('Pay');
  expect(findOwner(anchor, agentOf([first, { ...second, id: 'pay' }])).stage.id).toBe('pay');
  expect(findOwner(anchor, agentOf([first]))).toBeUndefined();
});

test.each([
  [node('a', 'conversation'), { type: 'prompt', text: 'New.' }],
  [node('a', 'end', { speak_during_execution: true }), { type: 'prompt', text: 'New.' }],
  [talk('a', { instruction: { type: 'static_text' } }), { type: 'static_text', text: 'New.' }],
])('a node that speaks gets the prompt that it lacks: %j', (written, instruction) => {
  expect(saved(written)).toEqual({ ...written, instruction });
});

test.each([
  [node('a', 'branch'), 'The node "a" says nothing, so it has no prompt.'],
  [
    talk('a', { instruction: 'Old.' }),
    '"instruction" holds something other than an object. Mend that in the file first.',
  ],
])('no prompt is written into %j', (written, reason) => {
  expect(saved(written)).toBe(reason);
});
