import { defineConfig } from 'vitest/config';

/** The tests that need no build and start few processes. */
const QUICK = [
  'test/{bash,commands,engine,paths,setup,tools}/**/*.test.ts',
  'test/{layers,list-evidence,recordings,recordings-format}.test.ts',
];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'quick' ? QUICK : ['test/**/*.test.ts'],
    exclude: ['test/live/**', 'test/browser/**'],
    isolate: mode !== 'quick',
    testTimeout: 60_000,
  },
}));
