#!/usr/bin/env node
// What runs before the program loads. A command that must answer at once is started from here.

/** On Node 20, inlining large functions costs more than it saves in a run of seconds. */
async function inlineLess(): Promise<void> {
  if (!process.version.startsWith('v20.')) return;
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--max-inlined-bytecode-size=60 --no-turbo-inline-array-builtins');
}

const [command, ...args] = process.argv.slice(2);
if (command === 'notice' && !args.some((arg) => /^(?:-h|--help)$/.test(arg)))
  void import('./notice-hook.js').then(({ runNoticeHook }) => runNoticeHook(args));
else void Promise.all([import('./main.js'), inlineLess()]);
