#!/usr/bin/env node
// What runs before the program loads. A command that must answer at once is started from here.

/** Node 20 optimises functions that a short run has nearly finished with. docs/speed.md has the measurement. */
async function optimiseLater(): Promise<void> {
  if (!process.version.startsWith('v20.')) return;
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--interrupt-budget=2000000');
}

void Promise.all([import('./main.js'), optimiseLater()]);
