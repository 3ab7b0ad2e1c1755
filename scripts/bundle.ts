// Bundles src/ into dist/. Each `import()` starts a file of its own, which a run reads only when it gets there.
import fs from 'node:fs';
import { type BuildOptions, build } from 'rolldown';
import manifest from '../package.json' with { type: 'json' };
import { bundleDriver } from './bundle-driver.js';
import { licenceNotices } from './licence-notices.js';

const shared: BuildOptions = { platform: 'node', resolve: { mainFields: ['module', 'main'] } };

// The command is CommonJS, which starts faster. The library and its types are ES modules.
const bundleCommand = () =>
  build({
    ...shared,
    input: {
      cli: 'src/cli/launch.ts',
      'fleet-thread': 'src/commands/check/fleet-thread.ts',
      'history-thread': 'src/calls/history/thread.ts',
    },
    output: {
      dir: 'dist',
      format: 'cjs',
      strict: true,
      dynamicImportInCjs: false,
      chunkFileNames: 'command/[name].js',
      comments: false,
      // Less text is parsed sooner. Names stay, for the stack in a bug report.
      minify: { mangle: false, compress: true, codegen: { removeWhitespace: true, asciiOnly: true } },
    },
  });

const bundleLibrary = () =>
  build({
    ...shared,
    input: 'src/index.ts',
    output: { dir: 'dist', format: 'esm', entryFileNames: '[name].mjs', chunkFileNames: 'library/[name].mjs' },
  });

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist/types', { recursive: true });
const imports = Object.entries(manifest.imports).map(([name, file]) => [name, file.replace('dist/', '')]);
fs.writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs', imports: Object.fromEntries(imports) }));
fs.writeFileSync('dist/types/package.json', JSON.stringify({ type: 'module' }));
const bundles = await Promise.all([bundleCommand(), bundleLibrary(), bundleDriver()]);
const modules = bundles.flatMap(({ output }) => output.flatMap((file) => ('moduleIds' in file ? file.moduleIds : [])));
fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(modules));
fs.chmodSync(manifest.bin['cc-upgrade-check'], 0o755);
