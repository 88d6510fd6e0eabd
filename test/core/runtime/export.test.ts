import { expect, test } from 'vitest';
import { markdownOf } from '../../../core/runtime/transcripts/markdown';
import { transcriptOf } from '../../../core/runtime/transcripts/transcript';
import { call, startCall, workshop } from './call';

const toRepair = call('transition_to_repair', { fault: 'chain' }, 'a');

test("the transcript has the platform's items", async () => {
  const chat = startCall(workshop({ begin_message: 'Hello.' }));
  const run = await chat.say('Hi', [toRepair, new Error('Down.')]);
  expect(transcriptOf(run)).toEqual({
    transcript_with_tool_calls: [
      { role: 'agent', content: 'Hello.' },
      { role: 'user', content: 'Hi' },
      {
        role: 'tool_call_invocation',
        tool_call_id: 'a',
        name: 'transition_to_repair',
        arguments: '{"fault":"chain"}',
      },
      {
        role: 'tool_call_result',
        tool_call_id: 'a',
        content: 'Moved to repair.',
        successful: true,
      },
      {
        role: 'node_transition',
        former_node_id: 'desk',
        former_node_name: 'desk',
        new_node_id: 'repair',
        new_node_name: 'repair',
      },
    ],
    collected_dynamic_variables: { fault: 'chain' },
  });
});

test('in Markdown, what was said and returned stays text', async () => {
  const tools = [() => ({ text: '```\n<b>', successful: true, source: 'mock' })];
  const run = await startCall(workshop(), { tools }).say('<img src=x> ![a](http://a.test) &lt;', [
    toRepair,
    call('find_slot', { note: '`x`' }),
    'Options\n\n    # one\n- *two*\n1. www.a.test\r===',
  ]);
  expect(markdownOf(run, 'my_shop\n# two').split('\n\n')).toEqual([
    '# my_shop \\# two',
    'Route: `desk` → `repair`',
    '**Caller:** \\<img src=x\\> !\\[a\\](http\\://a.test) \\&lt;',
    'Moved from `desk` to `repair`',
    '- `fault`: chain',
    'Called `find_slot` with `` {"note":"`x`"} `` (mock)',
    '````text\n```\n<b>\n````',
    '**Agent:** Options\\\n\\# one\\\n\\- \\*two\\*\\\n1\\. www\\.a.test\\\n\\===',
    '## Variables',
    '- `shop`: Spokes\n- `fault`: chain\n',
  ]);
});
