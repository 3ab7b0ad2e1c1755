import { build } from 'rolldown';

/** The driver is one file, because nothing else of the package is mounted in the sandbox. `#driver` resolves to it. */
export const bundleDriver = () =>
  build({
    input: 'src/real-releases/driver/main.ts',
    platform: 'node',
    output: { file: 'dist/driver.mjs', format: 'esm', codeSplitting: false },
  });
