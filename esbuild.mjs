import { mkdir, rm } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { compileSchema, VALIDATOR_SUFFIX } from './scripts/compile-schema.mjs';
import { prebuildEncoding } from './scripts/prebuilt-encoding.mjs';
import { writeDetailsPage } from './scripts/details-page.mjs';
import { writeNotices } from './scripts/write-notices.mjs';

const isForDebugging = process.argv.includes('--debug');

// Large and seldom needed, so each ships once and loads on first use.
const LAZY_MODULES = {
  re2: 're2js',
  retell: 'retell-sdk',
  dagre: '@dagrejs/dagre',
  'json-service': 'vscode-json-languageservice',
};
const MCP_SDK = 'mcp/sdk.ts';

const compiledSchemas = {
  name: 'compiled-schemas',
  setup(bundler) {
    bundler.onResolve({ filter: /\?validator$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(0, -VALIDATOR_SUFFIX.length)),
      suffix: VALIDATOR_SUFFIX,
    }));
    bundler.onLoad({ filter: /\.schema\.json$/ }, ({ path, suffix }) =>
      suffix === VALIDATOR_SUFFIX ? { contents: compileSchema(path), loader: 'js' } : undefined,
    );
  },
};

const lazyModules = {
  name: 'lazy-modules',
  setup(bundler) {
    for (const [name, module] of Object.entries(LAZY_MODULES)) {
      bundler.onResolve({ filter: new RegExp(`^${module}$`) }, ({ kind }) =>
        kind === 'entry-point' ? undefined : { path: `./${name}.js`, external: true },
      );
    }
    bundler.onResolve({ filter: /^\.\.?\/sdk$/ }, ({ path, resolveDir }) =>
      resolve(resolveDir, `${path}.ts`) === resolve(MCP_SDK)
        ? { path: './mcp-sdk.js', external: true }
        : undefined,
    );
  },
};

const common = {
  bundle: true,
  minify: !isForDebugging,
  sourcemap: isForDebugging,
  metafile: true,
  logLevel: 'warning',
  // jsonc-parser's `main` is a UMD build that breaks when bundled.
  mainFields: ['module', 'main'],
};

const webviews = globSync('client/webview/*/main.tsx').map((path) => ({
  in: path,
  out: basename(dirname(path)),
}));

await rm('dist', { recursive: true, force: true });
await mkdir('dist');
const encoding = await prebuildEncoding('dist');
const results = await Promise.all([
  build({
    ...common,
    entryPoints: {
      extension: 'client/extension.ts',
      server: 'server/main.ts',
      cli: 'cli/main.ts',
      mcp: 'mcp/main.ts',
      'mcp-sdk': MCP_SDK,
      ...LAZY_MODULES,
    },
    outdir: 'dist',
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    // Some dependencies hand this to `createRequire`, which takes a path as well.
    define: { 'import.meta.url': '__filename' },
    // V8 builds a literal's `\p{…}` sets each time that it parses the code, used or not.
    supported: { 'dynamic-import': false, 'regexp-unicode-property-escapes': false },
    plugins: [compiledSchemas, lazyModules, encoding.plugin],
  }),
  build({
    ...common,
    entryPoints: webviews,
    outdir: 'dist/webview',
    target: 'es2022',
    loader: { '.ttf': 'file' },
  }),
]);
writeNotices(
  [...results, encoding].map((result) => result.metafile),
  'dist/THIRD-PARTY-NOTICES.txt',
);
writeDetailsPage('README.md', 'dist/details.md');
