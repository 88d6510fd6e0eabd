import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const SOURCE = 'core/tokens/encoding.ts';
const TABLE = 'ranks.bin';

/**
 * Runs the module that decodes the tokenizer's vocabulary, and writes its table into `folder`. The
 * plugin swaps the module for one that reads that file.
 */
export async function prebuildEncoding(folder) {
  const { outputFiles, metafile } = await build({
    entryPoints: [SOURCE],
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const code = Buffer.from(outputFiles[0].contents).toString('base64');
  const { pattern, tokenCount, table } = await import(`data:text/javascript;base64,${code}`);
  writeFileSync(`${folder}/${TABLE}`, table);

  const contents = `
    import { readFileSync } from 'node:fs';
    import { join } from 'node:path';
    export const pattern = ${JSON.stringify(pattern)};
    export const tokenCount = ${tokenCount};
    export const table = readFileSync(join(__dirname, '${TABLE}'));`;
  const plugin = {
    name: 'prebuilt-encoding',
    setup(bundler) {
      bundler.onLoad({ filter: /core.tokens.encoding\.ts$/ }, () => ({ contents }));
    },
  };
  return { plugin, metafile };
}
