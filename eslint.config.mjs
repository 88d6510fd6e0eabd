import { readdirSync, readFileSync } from 'node:fs';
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
  'guarantees',
  'rules',
  'features',
  'runtime',
  'scenarios',
  'calls',
  'remote',
  'backtest',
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
const noOpenAi = ban('^(openai|retell-sdk)', 'Network code lives in core/remote.');
const noMcpSdk = ban('^(@modelcontextprotocol/|zod)', 'Take it from mcp/sdk.ts, which loads late.');
const MCP_BANS = [
  noEditor,
  noProtocol,
  noOpenAi,
  ban(folders(['server', 'client', 'cli', 'core/remote']), 'A model comes from whoever starts it.'),
];
const noFetch = { name: 'fetch', message: 'Network code lives in core/remote.' };

const SOURCES = '{core,server,client,cli,mcp,disk}/**/*.{ts,tsx}';
const AGENT_SCHEMAS = /^(retell|dialgem|flow)/;
/** Test files, calls and model requests have keys of their own, of which some are spelled alike. */
const OTHER_FORMATS = [
  'core/testfiles/keys.ts',
  'core/scenarios/drafts/retell-cases.ts',
  'core/runtime/tools/run-tool.ts',
  'core/runtime/transcripts/**',
  'core/remote/chat-request.ts',
  'core/remote/platforms/**',
];

/** The keys of an agent's file, less those like `name` that are also plain words. */
function agentKeys() {
  const folder = new URL('schemas/', import.meta.url);
  const keys = new Set();
  const collect = (key, value) => {
    Object.keys(key === 'properties' ? value : {}).forEach((each) => keys.add(each));
    return value;
  };
  for (const name of readdirSync(folder).filter((each) => AGENT_SCHEMAS.test(each))) {
    JSON.parse(readFileSync(new URL(name, folder), 'utf8'), collect);
  }
  return [...keys].filter((key) => /^[a-z]+(_[a-z]+)+$/.test(key));
}

function keyRules() {
  const isKey = `/^(${agentKeys().join('|')})$/`;
  const message = "Only core/dialects and core/edits spell the file's keys. Go by the model.";
  const forbid = (...selectors) => ({
    'no-restricted-syntax': ['error', ...selectors.map((selector) => ({ selector, message }))],
  });
  const asText = `Literal[value=${isKey}]`;
  const table = 'ImportDeclaration[source.value=/dialects.keys$/]';
  const elsewhere = ['core/{dialects,edits}/**', ...OTHER_FORMATS];
  return [
    {
      files: [SOURCES],
      ignores: elsewhere,
      rules: forbid(asText, `Identifier[name=${isKey}]`, table),
    },
    // A rule's examples are agents, and its message may take a key's name from the table.
    {
      files: ['core/**/rules/**'],
      rules: forbid(asText, `MemberExpression[property.name=${isKey}]`),
    },
  ];
}

const banProperties = (properties, details) =>
  properties.map((property) => ({ property, ...details }));
const noRawOutput = banProperties(['stdout', 'stderr'], {
  object: 'process',
  message: 'Write through cli/terminal.ts, which masks secrets.',
});
const noRawQuestion = banProperties(['showQuickPick', 'showInputBox'], {
  message: 'Ask through client/ask.ts, whose questions outlast a change of focus.',
});

/** All output passes the mask for secrets in cli/terminal.ts. */
const outputRules = {
  files: [SOURCES],
  ignores: ['cli/terminal.ts', 'cli/test/progress.ts'],
  rules: {
    'no-console': 'error',
    'no-restricted-properties': ['error', ...noRawOutput],
  },
};

const questionRules = {
  files: ['client/**/*.ts'],
  ignores: ['client/ask.ts'],
  rules: { 'no-restricted-properties': ['error', ...noRawOutput, ...noRawQuestion] },
};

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
    ban(folders([...forbidden, 'server', 'client', 'cli', 'mcp', 'disk']), 'Imports run one way.'),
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
    files: ['{core,server,client,cli,mcp,disk,schemas}/**/*.{ts,tsx}'],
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
  keyRules(),
  outputRules,
  questionRules,
  LAYERS.map(layerRules),
  restrict(
    ['server/**'],
    noEditor,
    noOpenAi,
    ban(folders(['client', 'cli', 'mcp', 'core/remote']), 'The server opens no connection.'),
  ),
  restrict(
    ['disk/**'],
    noEditor,
    noProtocol,
    noOpenAi,
    ban(folders(['server', 'client', 'cli', 'mcp']), 'Imports run one way.'),
  ),
  restrict(['mcp/**'], ...MCP_BANS, noMcpSdk),
  restrict(['mcp/sdk.ts'], ...MCP_BANS),
  restrict(
    ['mcp/tools/**'],
    ...MCP_BANS,
    noMcpSdk,
    ban(`^node:(fs|child_process)|${folders(['disk'])}`, "Go by the project's confined files."),
  ),
  restrict(
    ['cli/**'],
    noEditor,
    noOpenAi,
    noMcpSdk,
    ban(folders(['client']), 'Imports run one way.'),
  ),
  restrict(
    ['client/**'],
    noOpenAi,
    noProtocol,
    ban('^(\\.\\./)+(cli/|mcp/|server/(?!protocol/))', 'Take only message types from the server.'),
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
