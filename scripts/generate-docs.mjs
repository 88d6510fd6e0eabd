// Writes what comes from the rules' own descriptions: docs/rules.md, and the ids that the config's
// schema completes. With --check it writes nothing, and fails if either is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { format, resolveConfig } from 'prettier';
import { rulesPage } from './rules-page.mjs';

const PAGE = 'docs/rules.md';
const SCHEMA = 'schemas/config.schema.json';

const loaded = await loadRules();
const { RULE_GROUPS, TEST_RULES, KNOWN_RULES, RETELL, DIALGEM, RETELL_FLOW } = loaded;
const testFiles = {
  title: 'Test files',
  rules: TEST_RULES,
  testedAgent: { name: loaded.EXAMPLE_AGENT_NAME, example: loaded.EXAMPLE_AGENT },
};
await update(PAGE, rulesPage([...RULE_GROUPS, testFiles], [RETELL, DIALGEM, RETELL_FLOW]));
await update(SCHEMA, schemaWith(KNOWN_RULES));

async function loadRules() {
  // No rule is run here, so neither the validators nor the tokenizer's data are needed.
  const withoutData = {
    name: 'without-data',
    setup(bundler) {
      const namespace = 'unused';
      bundler.onResolve({ filter: /\?validator$|\/encoding$/ }, ({ path }) => ({
        path,
        namespace,
      }));
      bundler.onLoad({ filter: /./, namespace }, () => ({ contents: 'export default undefined' }));
    },
  };
  const modules = [
    'rules/all-rules',
    'features/tests/rules',
    'features/tests/rules/examples',
    'dialects/retell',
    'dialects/dialgem',
  ];
  const { outputFiles } = await build({
    stdin: {
      contents: modules.map((path) => `export * from './core/${path}';`).join('\n'),
      resolveDir: '.',
    },
    bundle: true,
    format: 'esm',
    mainFields: ['module', 'main'],
    plugins: [withoutData],
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

function schemaWith(rules) {
  const schema = JSON.parse(readFileSync(SCHEMA, 'utf8'));
  schema.definitions.rules.properties = Object.fromEntries(
    rules.map(({ id, reason }) => [
      id,
      { markdownDescription: reason, $ref: '#/definitions/level' },
    ]),
  );
  return JSON.stringify(schema, null, 2);
}

async function update(path, content) {
  const text = await format(content, { ...(await resolveConfig(path)), filepath: path });
  if (!process.argv.includes('--check')) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${path} is out of date. Run "npm run docs".`);
    process.exitCode = 1;
  }
}
