import { expect, test } from 'vitest';
import { tallyRows } from '../../../../client/webview/chat/tally-rows';

const tally = (...outcomes) => ({
  outcomes: outcomes.map(([kind, name, count]) => ({ kind, name, count })),
});

test('lines up rounds whose outcomes differ', () => {
  const rows = tallyRows([
    tally(['stayed', 'a', 3], ['move', 'b', 1]),
    tally(['stayed', 'a', 0], ['tool', 'b', 4]),
  ]);

  expect(rows.map(({ label, cells }) => [label, ...cells.map((cell) => cell?.count)])).toEqual([
    ['Stayed in a', 3, 0],
    ['Moved to b', 1, undefined],
    ['Called b', undefined, 4],
  ]);
});
