import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cachedByContent } from '../../../core/syntax/cached';
import { childrenOf } from '../../../core/syntax/json-node';
import { MAX_DEPTH, parseJson } from '../../../core/syntax/json-tree';
import { reparseJson } from '../../../core/syntax/reparse';
import { textAt } from '../../support/marked';

const START =
  '{"a": "one\\ntwo", "b": [{"c": "aaa"}, 12, {"d": ["x", null]}], "e": {"f": "\\u00e9"}}';

const edit = fc.record({
  at: fc.nat(),
  removed: fc.constantFrom(0, 0, 1, 2, 9),
  added: fc.constantFrom(
    '',
    'a',
    'a',
    '1',
    ' ',
    '"',
    '\\',
    '\\n',
    '\n',
    ',',
    '}',
    '[',
    '"k": 1, ',
    '", "',
  ),
});

/** Plain data, without the origins. */
const plain = (node) =>
  node && {
    kind: node.kind,
    span: node.span,
    value: node.value,
    shifts: node.shifts,
    items: node.items?.map(plain),
    properties: node.properties?.map(({ key, value }) => [plain(key), plain(value)]),
  };
const plainTree = (tree) => ({ ...tree, root: plain(tree.root) });
const nodesIn = (node) => (node ? [node, ...childrenOf(node).flatMap(nodesIn)] : []);

test('after any edits, the tree and what is cached for its nodes equal fresh ones', () => {
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
      let tree = parseJson(START);
      const slotOf = cachedByContent(() => ({}));
      const sourceOf = (node) => (slotOf(node).source ??= textAt(tree.text, node.span));
      nodesIn(tree.root).forEach(sourceOf);
      for (const { at, removed, added } of edits) {
        const offset = at % (tree.text.length + 1);
        const text = tree.text.slice(0, offset) + added + tree.text.slice(offset + removed);
        tree = reparseJson(tree, text);
        expect(plainTree(tree)).toEqual(plainTree(parseJson(text)));
        expect(nodesIn(tree.root).map(sourceOf)).toEqual(
          nodesIn(tree.root).map(({ span }) => textAt(text, span)),
        );
      }
    }),
    { numRuns: 3000 },
  );
});

test.each([
  ['in a string', 'aaa', 'aaaa', ['string']],
  ['of the structure', '{"c"', '{"k": 1, "c"', ['literal']],
])('after an edit %s, only what holds it is computed again', (_, before, after, innermost) => {
  const computed = [];
  const visit = cachedByContent((node) => computed.push(node.kind));
  const tree = parseJson(START);
  nodesIn(tree.root).forEach(visit);
  computed.length = 0;
  nodesIn(reparseJson(tree, START.replace(before, after)).root).forEach(visit);
  expect(computed).toEqual(['object', 'array', 'object', ...innermost]);
});

test('an edit cannot nest deeper than a fresh read allows', () => {
  const nested = (inner) => `${'['.repeat(MAX_DEPTH - 1)}[${inner}]${']'.repeat(MAX_DEPTH - 1)}`;
  expect(reparseJson(parseJson(nested(' 1 ')), nested(' [1] ')).refusal).toMatch('levels deep');
});
