import { expect, test } from 'vitest';
import { toolPorts } from '../../cli/chat/tools';
import { agentOf, call, linesOf, startCall, withTools } from '../core/runtime/call';
import { startToolServer } from '../support/tool-server';

test.each([
  [false, 1, 'book (not-run): The tool was not run.'],
  [true, 2, 'book (live): {}'],
])('a stopped request is repeated only on a yes: %s', async (agrees, requests, line) => {
  const stop = new AbortController();
  const server = await startToolServer(() => stop.abort());
  const file = withTools({ type: 'custom', name: 'book', url: server.url });
  const tools = await toolPorts(
    agentOf(file),
    { liveTools: true },
    { confirm: async () => agrees },
  );
  const chat = startCall(file, { tools });

  await chat.say('Book it', [call('book')], { signal: stop.signal });
  const run = await chat.say('Well?', [call('book'), 'So.']);

  expect([server.requests.length, linesOf(run).at(-2)]).toEqual([requests, line]);
});
