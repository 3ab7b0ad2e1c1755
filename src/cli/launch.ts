#!/usr/bin/env node
// What runs before the program loads. A command that must answer at once is started from here.

/** Node 20 optimises functions that a short run has nearly finished with. docs/speed.md has the measurement. */
async function optimiseLater(): Promise<void> {
  if (!process.version.startsWith('v20.')) return;
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--interrupt-budget=2000000');
}

const [command, ...args] = process.argv.slice(2);
if (command === 'notice' && !args.some((arg) => /^(?:-h|--help)$/.test(arg)))
  void import('./notice-hook.js').then(({ runNoticeHook }) => runNoticeHook(args));
else void Promise.all([import('./main.js'), optimiseLater()]);
