import fs from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { bundleCli } from './bundle-cli.js';
import { bundleDriver } from './bundle-driver.js';

const shared: BuildOptions = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
};

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist/types', { recursive: true });
// The command is CommonJS, which starts faster. The library and its types are ES modules.
const imports = Object.entries(manifest.imports).map(([name, file]) => [name, file.replace('dist/', '')]);
fs.writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs', imports: Object.fromEntries(imports) }));
fs.writeFileSync('dist/types/package.json', JSON.stringify({ type: 'module' }));
await build({
  ...shared,
  entryPoints: ['src/index.ts'],
  outExtension: { '.js': '.mjs' },
  splitting: true,
  format: 'esm',
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
});
const commonJs: BuildOptions = {
  ...shared,
  format: 'cjs',
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'eof',
  supported: { 'dynamic-import': false },
  // Only ever given to createRequire, which takes a path too.
  define: { 'import.meta.url': '__filename' },
};
await build({
  ...commonJs,
  entryPoints: {
    'fleet-thread': 'src/commands/check/fleet-thread.ts',
    'history-thread': 'src/calls/history/thread.ts',
  },
});
await bundleCli(commonJs);
await bundleDriver();
