import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of core/ may import only the folders before it. */
const LAYERS = [
  'syntax',
  'config',
  'model',
  'dialects',
  'edits',
  'compose',
  'tokens',
  'testfiles',
  'symbols',
  'rules',
  'features',
  'runtime',
  'scenarios',
  'remote',
  'chat',
  'api',
];
const RUNTIME_NEEDS = ['syntax', 'model', 'compose', 'runtime'];

const ban = (regex, message, options) => ({ regex, message, ...options });
const folders = (names) => `^(\\.\\./)+(${names.join('|')})(/|$)`;
const restrict = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const noNode = ban('^node:', 'This code must run without Node.');
const noEditor = ban('^vscode(-languageclient.*)?$', 'Only client/ knows the editor.');
const noProtocol = ban('^vscode-languageserver(/|$)', 'Only server/ speaks LSP.');
const noOpenAi = ban('^openai', 'Network code lives in core/remote.');
const noFetch = { name: 'fetch', message: 'Network code lives in core/remote.' };

function layerRules(layer, index) {
  const forbidden =
    layer === 'runtime'
      ? LAYERS.filter((other) => !RUNTIME_NEEDS.includes(other))
      : LAYERS.slice(index + 1);
  return restrict(
    [`core/${layer}/**`],
    noNode,
    noEditor,
    noProtocol,
    ban(folders([...forbidden, 'server', 'client', 'cli', 'disk']), 'Imports run one way.'),
    ...(layer === 'remote' ? [] : [noOpenAi]),
  );
}

export default defineConfig(
  { ignores: ['dist', '.tools', '.vscode-test', 'test-results'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-nested-ternary': 'error' } },
  { files: ['**/*.mjs', 'test/**'], languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['{core,server,client,cli,disk,schemas}/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      'no-restricted-globals': ['error', noFetch],
    },
  },
  {
    files: ['core/**'],
    rules: { 'no-restricted-globals': ['error', noFetch, 'process', 'Buffer', 'require'] },
  },
  {
    files: ['core/remote/**'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'require'] },
  },
  LAYERS.map(layerRules),
  restrict(
    ['server/**'],
    noEditor,
    noOpenAi,
    ban(folders(['client', 'cli', 'core/remote']), 'The server opens no connection.'),
  ),
  restrict(
    ['disk/**'],
    noEditor,
    noProtocol,
    noOpenAi,
    ban(folders(['server', 'client', 'cli']), 'Imports run one way.'),
  ),
  restrict(['cli/**'], noEditor, noOpenAi, ban(folders(['client']), 'Imports run one way.')),
  restrict(
    ['client/**'],
    noOpenAi,
    noProtocol,
    ban('^(\\.\\./)+(cli/|server/(?!protocol/))', 'Take only message types from the server.'),
    ban(folders(['core/tokens']), 'Ask the server for counts.', { allowTypeImports: true }),
  ),
  restrict(
    ['client/webview/**'],
    noNode,
    noEditor,
    noOpenAi,
    ban(folders(['cli', 'disk', 'server', 'core/remote', 'core/tokens']), 'A view only draws.', {
      allowTypeImports: true,
    }),
  ),
);
