import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../../core/syntax/text-edit';
import { bakery, bakeryAt } from '../../support/bakery-flow';
import { findingsIn } from '../../support/findings';
import { textOf, withCursor } from '../../support/marked';
import { rename } from '../../support/rename';

/** The text after the sure edits, or the reason for refusing. */
function renamed(source, newName) {
  const { file, offset, text } = withCursor(source);
  const { reason, edits } = rename(file, offset, newName);
  return reason ?? applyEdits(text, edits.filter(isSure));
}

function doubts(source) {
  const { file, offset } = withCursor(source);
  const { edits } = rename(file, offset, 'Other');
  return edits.filter((edit) => !isSure(edit)).map(({ sentence }) => sentence);
}

const isSure = ({ isDoubtful }) => !isDoubtful;

test.each([
  ['node-$02', 'order'],
  ['tool-$01', 'stock'],
])('the id %s changes in its own scope alone', (marked, id) => {
  const [flow, component] = textOf(bakery()).split('"components"');
  const old = marked.replace('$0', '');
  expect(renamed(bakeryAt(marked), id)).toBe(`${flow.replaceAll(old, id)}"components"${component}`);
  expect(renamed(`${flow}"components"${component.replace(old, () => marked)}`, id)).toBe(
    `${flow}"components"${component.replaceAll(old, id)}`,
  );
});

test.each([
  ['Check $0Shelf', 'Look "up"', 'Look \\"up\\"'],
  ['check_$0stock', 'count_loaves', 'count_loaves'],
  ['loaf_$0size', 'size', 'size'],
  ['in_$0stock', 'left_over', 'left_over'],
])('%s changes everywhere', (marked, newName, written) => {
  const flow = bakery('Call check_stock, then go to the Check Shelf node.');
  const expected = textOf(flow).replaceAll(marked.replace('$0', ''), written);
  expect(renamed(bakeryAt(marked, flow), newName)).toBe(expected);
});

test('an id and a name that read alike are renamed apart', () => {
  const text = textOf(bakery('Go to the Billing node.')).replaceAll('node-6', 'Billing');
  expect(renamed(bakeryAt('"id": "$0Billing"', text), 'node-6')).toBe(
    textOf(bakery('Go to the Billing node.')),
  );
});

test('of two nodes with one name only the one is renamed, and the plain word is not offered', () => {
  const flow = bakery('Keep the conversation short. Go to the Conversation node.');
  const source = bakeryAt('"$0Conversation"', flow);
  expect(renamed(source, 'Welcome')).toBe(textOf(flow).replace('"Conversation"', '"Welcome"'));
  expect(doubts(source)).toEqual(['Go to the Conversation node.']);
});

test('words like a name are offered, and words like an id are not', () => {
  const text = textOf(bakery('Explain billing.')).replaceAll('node-6', 'billing');
  expect(doubts(bakeryAt('"name": "$0Billing"', text))).toEqual([
    'Explain billing.',
    'Go to the Billing node.',
  ]);
  expect(doubts(bakeryAt('"id": "$0billing"', text))).toEqual([]);
});

test.each([
  ['"node-$02"', 'node-3', 'already a node with the id "node-3"'],
  ['"node-$02"', 'Billing', 'already a node named "Billing"'],
  ['"node-$02"', ' ', 'needs an id'],
  ['"$0Billing"', 'Decide', 'already a node named "Decide"'],
  ['"$0Billing"', '', 'needs a name'],
  ['"$0Price"', 'check_stock', 'a tool is already named'],
  ['"check_$0stock"', 'a b', 'Retell refuses the tool name'],
  ['"tool-$01"', '', 'cannot be empty'],
  ['"part-$01"', 'x', 'The platform gives a component its id'],
  ['"$0gone"', 'x', 'does not define the node id "gone"', bakery('', { start_node_id: 'gone' })],
  ['"tool-$01"', 'x', 'does not define the tool id', bakery('', { tools: [] })],
  ['"node-$01"', 'x', 'more than once', textOf(bakery()).replace('"id": "node-9', '"id": "node-1')],
  ['the $0Conv', 'x', 'may mean more than one node', bakery('Go to the Conversation node.')],
])('%s to %j is refused: %s', (marked, newName, reason, flow = bakery()) => {
  expect(renamed(bakeryAt(marked, flow), newName)).toContain(reason);
});

test.each(['"node-$01"', '"tool-$01"', '"loaf_$0size"'])(
  'a syntax error that hides nodes stops a rename of %s',
  (marked) => {
    const text = JSON.stringify(bakery()).replace(',{"id":"node-3"', ']},{"id":"node-3"');
    expect(renamed(bakeryAt(marked, text), 'x')).toContain('could miss references');
  },
);

test('a rename changes no error, and renaming back restores every byte', async () => {
  const names = ['node-2', 'node-6', 'tool-1', 'part_name', 'check_stock', 'loaf_size', 'in_stock'];
  const phrases = ['[#]', '`#`', '#', '"#"', 'Call #.', 'Go to #.', 'the # node', '#()', 'é\n"'];
  const sentence = fc.tuple(fc.constantFrom(...phrases), fc.constantFrom(...names.slice(3)));
  const wrappers = [
    (flow) => flow,
    (flow) => ({ agent_name: 'A', conversationFlow: flow }),
    (flow) => ({ agent_type: 'flow', flow_config: flow }),
  ];
  const errorsIn = async (text) =>
    (await findingsIn(text)).filter(({ severity }) => severity === 'error').length;
  const at = (text, name) => text.replace(new RegExp(`(?<=\\s")(?=${name}"[:,\\r\\n])`), '$$0');
  await fc.assert(
    fc.asyncProperty(
      fc.array(sentence),
      fc.constantFrom(...names),
      fc.stringMatching(/^z[a-z]{1,8}_[a-z]{1,8}$/),
      fc.constantFrom(...wrappers),
      fc.constantFrom('\n', '\r\n'),
      async (sentences, name, newName, wrap, lineEnd) => {
        const prompt = sentences.map(([phrase, word]) => phrase.replace('#', word)).join(' ');
        const text = textOf(wrap(bakery(`So. ${prompt}`)))
          .replace(/"components".*/s, (rest) => rest.replaceAll('tool-1', 'tool-2'))
          .replaceAll('Check Shelf', 'part_name')
          .replaceAll('\n', lineEnd);
        const there = renamed(at(text, name), newName);
        expect(there).toContain(`"${newName}"`);
        expect(await errorsIn(there)).toEqual(await errorsIn(text));
        expect(renamed(at(there, newName), name)).toBe(text);
      },
    ),
  );
});
