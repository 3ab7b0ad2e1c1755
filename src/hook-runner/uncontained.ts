import { setMaxListeners } from 'node:events';
import type { Setup } from '../setup/types.js';
import { runProcess } from './process.js';
import { fullEnvironment } from './sandbox/environment.js';
import type { Executor } from './types.js';

/** Runs hooks as Claude Code would, with all that this user may do. */
export function uncontainedExecutor(setup: Setup): Executor {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  return {
    execute: (launch, argv) =>
      runProcess({
        argv,
        cwd: launch.cwd,
        env: fullEnvironment(setup, launch),
        stdin: `${JSON.stringify(launch.input)}\n`,
        timeoutSeconds: launch.timeoutSeconds,
        signal: stop.signal,
      }),
    close: async () => stop.abort(),
  };
}
