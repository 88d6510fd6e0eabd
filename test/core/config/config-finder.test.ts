import { expect, test } from 'vitest';
import { URI } from 'vscode-uri';
import { DEFAULT_CONFIG } from '../../../core/config/config';
import { ConfigFinder } from '../../../core/config/config-finder';
import { textOf } from '../../support/marked';

/** `configs` has a config for each folder's path. */
function finderOver(configs) {
  const read = ({ path }) => {
    const config = configs[path.replace('agent-json.config.json', '')];
    return config === undefined ? undefined : textOf(config);
  };
  const finder = new ConfigFinder(read, ['self-edge', 'long-prompt']);
  return (uri) => finder.find(uri.includes(':') ? URI.parse(uri) : URI.file(uri));
}

test('the nearest config counts alone', () => {
  const find = finderOver({ '/': { billingTokens: 9 }, '/a/b/': { inputs: ['near'] } });
  expect(find('/a/b/c/x.json').config).toEqual({ inputs: ['near'], rules: {} });
  expect(find('/a/x.json').config).toEqual({ billingTokens: 9, rules: {} });
});

test.each(['/a/x.json', 'untitled:Untitled-1', 'memory://host'])('%s has the defaults', (uri) => {
  expect(finderOver({ '/b/': {} })(uri)).toEqual({ config: DEFAULT_CONFIG, isIgnored: false });
});

test('overrides apply in order, and add their inputs', () => {
  const find = finderOver({
    '/p/': {
      inputs: ['all'],
      rules: { 'self-edge': 'error', 'long-prompt': 'off' },
      overrides: [
        {
          files: 'sales',
          inputs: ['lead', 'all'],
          billingTokens: 1,
          rules: { 'self-edge': 'info' },
        },
        { files: ['**/eu.json'], billingTokens: 2 },
      ],
    },
  });
  expect(find('/p/sales/eu.json').config).toEqual({
    inputs: ['all', 'lead'],
    billingTokens: 2,
    rules: { 'self-edge': 'info', 'long-prompt': 'off' },
  });
  expect(find('/p/us.json').config.inputs).toEqual(['all']);
});

test('inputs stay undeclared for the files that no override declares them for', () => {
  const find = finderOver({ '/': { overrides: [{ files: 'a.json', inputs: [] }] } });
  expect([find('/a.json').config.inputs, find('/b.json').config.inputs]).toEqual([[], undefined]);
});

test.each([
  ['old', 'old/deep/a.json', true],
  ['./old/', 'old/a.json', true],
  ['old', 'older/a.json', false],
  ['old', 'x/old/a.json', false],
  ['**/old', '.x/old/a.json', true],
  ['*.json', 'x/a.json', false],
  ['**/*.{draft,old}.json', 'a.old.json', true],
  ['.', 'x/a.json', true],
  ['.\\old\\*.json', 'old/a.json', true],
  ['agents (old)/**', 'agents (old)/a.json', true],
  ['caf\u00e9', 'cafe\u0301/a.json', true],
  ['100% #1', '100% #1/a.json', true],
  [['old', '!old/keep.json'], 'old/keep.json', false],
  [['old', '!old/keep.json'], 'new/a.json', false],
  [['old', '!old/keep.json'], 'old/a.json', true],
])('ignore %j on %s: %s', (ignore, path, expected) => {
  expect(finderOver({ '/p [1]/': { ignore } })(`/p [1]/${path}`).isIgnored).toBe(expected);
});

test('drive letters and network shares are walked like any path', () => {
  const find = finderOver({ '/c:/My Agents/': { ignore: 'old' }, '/share/': { ignore: 'old' } });
  expect(find('file:///c%3A/My%20Agents/old/a.json').isIgnored).toBe(true);
  expect(find('file://server/share/old/a.json').source.uri.toString()).toBe(
    'file://server/share/agent-json.config.json',
  );
});

test('a config is parsed again only when its text changes', () => {
  const configs = { '/': { inputs: ['a'] } };
  const find = finderOver(configs);
  expect(find('/x.json').source).toBe(find('/y/z.json').source);
  configs['/'] = { inputs: ['b'] };
  expect(find('/x.json').config.inputs).toEqual(['b']);
});

test('a config that cannot be read is a problem, not an absence', () => {
  const refuse = () => {
    throw new Error('Permission denied.');
  };
  const { config, source } = new ConfigFinder(refuse, []).find(URI.file('/a/x.json'));
  expect(config).toEqual(DEFAULT_CONFIG);
  expect(source.problems).toMatchObject([{ message: 'Permission denied.' }]);
});
