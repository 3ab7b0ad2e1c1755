import { build } from 'esbuild';

/** The driver is one file, because nothing else of the package is mounted in the sandbox. `#driver` resolves to it. */
export async function bundleDriver(): Promise<void> {
  await build({
    entryPoints: { driver: 'src/real-releases/driver/main.ts' },
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
  });
}
