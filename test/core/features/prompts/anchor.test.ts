import { expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import {
  anchorByName,
  anchorOf,
  findOwner,
  moveAnchor,
} from '../../../../core/features/prompts/anchor';

/** States as `name:prompt`, with a star on the one to be followed. */
function version(source) {
  const written = source.split(', ');
  const states = written.map((each) => {
    const [name, prompt] = each.replace('*', '').split(':');
    return { name, state_prompt: prompt };
  });
  const { agent } = readAgentFile(JSON.stringify({ states }));
  return { agent, stage: agent.stages[written.findIndex((each) => each.startsWith('*'))] };
}

test.each([
  ['an edit of its prompt', ['*a:1, b:2', '*a:2, b:2']],
  ['a rename', ['*a:1, b:2', '*c:1, b:2']],
  ['a rename that reaches its own prompt', ['*pay:in pay, b:2', '*payment:in payment, b:2']],
  ['a new order', ['*a:1, b:2', 'b:2, *a:1']],
  ['a new order and a rename at once', ['*a:1, b:2', 'b:2, *c:1']],
  ['a new order and an edit at once', ['*a:1, b:2', 'b:2, *a:3']],
  ['a new state before it', ['*a:1', 'b:1, *a:1']],
  ["typing through another state's name", ['b:, *b2:', 'b:, *b:', 'b:, *:', 'b:, *c:']],
  ['a copy of it being renamed', ['*a:1', '*a:1, a:1', '*a:1, b:1']],
  ['the deletion of a namesake', ['a:1, *a:2', '*a:2']],
  ['cut and paste', ['*a:1, b:2', 'b:2', 'b:2, *a:1']],
  ['nothing once it is deleted', ['*a:1, b:1', 'b:1', 'b:1, c:1']],
  ['nothing into a namesake', ['*a:1, a:2', 'a:2', 'a:2']],
  ['nothing into a different state in its place', ['*a:1, b:2', 'c:3, b:2']],
])('follows %s', (_, [first, ...later]) => {
  let anchor = anchorOf(version(first));
  for (const source of later) {
    const { agent, stage } = version(source);
    expect(findOwner(anchor, agent)?.stage, source).toBe(stage);
    anchor = JSON.parse(JSON.stringify(moveAnchor(anchor, agent)));
    expect(findOwner(anchor, agent)?.stage, source).toBe(stage);
  }
});

test('a name alone finds its state, and no other', () => {
  const { agent, stage } = version('a:, *b:2');
  expect(findOwner(anchorByName('b'), agent).stage).toBe(stage);
  expect(findOwner(anchorByName('c'), agent)).toBeUndefined();
  expect(findOwner(anchorByName(undefined), agent)).toEqual({ agent, state: undefined });
});
