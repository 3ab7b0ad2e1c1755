import fs from 'node:fs';
import type { HookLaunch } from '../engine/types.js';
import type { Setup } from '../setup/types.js';
import { doubtAbout } from './sandbox/doubt.js';
import { containedEnvironment, type Environment } from './sandbox/environment.js';
import { openSandbox } from './sandbox/open.js';
import type { Executor, HookOutcome, HookRunnerOptions } from './types.js';
import { viewOf } from './view/index.js';
import { realPath } from './view/view.js';

/** Runs hooks in this machine's sandbox, or says why it has none. */
export async function containedExecutor(
  setup: Setup,
  { folders }: HookRunnerOptions,
): Promise<Executor | { readonly missing: string }> {
  if (process.platform !== 'linux' && process.platform !== 'darwin')
    return { missing: 'there is no sandbox for this system. On Windows, use WSL 2 with bubblewrap' };
  const { home, project } = setup.options;
  const view = viewOf(setup, folders);
  const opened = await openSandbox(view, setup.options);
  if ('missing' in opened) return opened;
  const { sandbox } = opened;
  // A sandbox has one user, who cannot write to another's files even if it is root.
  const takesWrites = sandbox.takesWrites && fs.statSync(project).uid === process.getuid?.();
  const environments = new Map<string, Environment>();

  async function execute(launch: HookLaunch, argv: readonly string[]): Promise<HookOutcome> {
    const key = JSON.stringify(launch.env);
    const environment = environments.get(key) ?? containedEnvironment(setup, launch);
    environments.set(key, environment);
    const run = await sandbox.run({
      argv,
      cwd: view.shows(realPath(launch.cwd) ?? '/') ? launch.cwd : project,
      env: environment.variables,
      stdin: JSON.stringify(launch.input),
      timeoutSeconds: launch.timeoutSeconds,
    });
    const doubt = doubtAbout(launch, run, { view, home, environment, takesWrites });
    return doubt ? { kind: 'unknown', reason: `${doubt} (--hooks run runs it uncontained)` } : run.outcome;
  }
  return { execute, close: sandbox.close };
}
