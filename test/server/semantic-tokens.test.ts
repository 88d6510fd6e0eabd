import { expect, test } from 'vitest';
import { startLanguageServer } from '../support/language-server';
import { garage } from '../support/prose-agents';

test('sure mentions get standard token types, in full and by range', async () => {
  const server = await startLanguageServer();
  const document = await server.open(
    garage('é\n[booking], go to booking. Call find_car, set `day`. [gone]'),
  );
  const { tokenTypes } = server.capabilities.semanticTokensProvider.legend;
  const decode = ({ data }) => {
    const tokens = [];
    for (let at = 0, line = 0, character = 0; at < data.length; at += 5) {
      line += data[at];
      character = (data[at] === 0 ? character : 0) + data[at + 1];
      const range = {
        start: { line, character },
        end: { line, character: character + data[at + 2] },
      };
      tokens.push({ range, shown: `${tokenTypes[data[at + 3]]} ${document.text(range)}` });
    }
    return tokens;
  };

  const all = decode(await document.request('semanticTokens/full'));
  expect(all.map(({ shown }) => shown)).toEqual([
    'type booking',
    'function find_car',
    'variable day',
  ]);
  expect(decode(await document.request('semanticTokens/range', { range: all[1].range }))).toEqual([
    all[1],
  ]);
});
