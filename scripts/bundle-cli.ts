import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { OLDEST } from '../src/versions/releases.js';

/** commander loads child_process, a tenth of a run, for a feature that is not used here. */
const withoutSubprocesses: Plugin = {
  name: 'without-subprocesses',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /node_modules[\\/]commander[\\/]/.test(importer) ? { path: 'unused', namespace: 'empty' } : undefined,
    );
    onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

const SAVE_BYTECODE = `const { script, cacheFile } = require('./dist/cli.js');
process.on('exit', () => {
  fs.writeFileSync(cacheFile, script.createCachedData());
  process.exitCode = 0;
});`;

/** V8 compiles a function when it is first called, so the bytecode is saved after a run. */
function saveBytecode(): void {
  const empty = fs.mkdtempSync(path.join(os.tmpdir(), 'cc-upgrade-check-'));
  const places = ['--project', 'examples/push-policy', '--home', empty, '--managed-dir', empty];
  const args = ['-e', SAVE_BYTECODE, '--', ...places, '--from', OLDEST, '--hooks', 'assume'];
  try {
    execFileSync(process.execPath, args, { env: {} });
  } finally {
    fs.rmSync(empty, { recursive: true });
  }
}

/** The program is one function in one file, which `src/cli/launch.ts` compiles and calls. */
export async function bundleCli(shared: BuildOptions): Promise<void> {
  await build({ ...shared, entryPoints: { cli: 'src/cli/launch.ts' }, external: ['./program.cjs'] });
  const { outputFiles } = await build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    write: false,
    plugins: [withoutSubprocesses],
  });
  // Regular expressions keep their letters, and a source in ASCII alone is read fastest.
  const ascii = outputFiles[0]?.text.replace(
    /[^\0-~]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  fs.writeFileSync('dist/program.cjs', `(function (require, __filename) {${ascii}\n})`);
  saveBytecode();
}
