import fs from 'node:fs';
import type { HookLaunch } from '../engine/types.js';
import type { Setup } from '../setup/types.js';
import { cached } from '../support/memo.js';
import { programsOf } from './programs.js';
import { containedEnvironment } from './sandbox/environment.js';
import { interferenceIn, RUN_UNCONTAINED } from './sandbox/interference.js';
import { openSandbox } from './sandbox/open.js';
import { whyNotStarting } from './sandbox/self-test.js';
import type { Executor, HookOutcome, HookRunnerOptions } from './types.js';
import { holdsNoHome, viewOf } from './view/index.js';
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
  const canShow = holdsNoHome(setup.options);
  const interference = interferenceIn({ view, home, sandbox: { ...sandbox, takesWrites }, canShow });
  const shownFolder = (cwd: string): string => (view.shows(realPath(cwd) ?? '/') ? cwd : project);
  /** By the variables that a release adds, as JSON. */
  const environmentFor = cached((added) => containedEnvironment(setup, { env: JSON.parse(added) }));
  const startProblems = new Map<string, Promise<string | undefined>>();

  async function execute(launch: HookLaunch, argv: readonly string[]): Promise<HookOutcome> {
    const environment = environmentFor(JSON.stringify(launch.env));
    const env = environment.variables;
    for (const program of programsOf(launch.hook)) {
      const key = `${program} ${env.PATH}`;
      if (!startProblems.has(key)) startProblems.set(key, whyNotStarting(sandbox, program, project, env));
      const problem = await startProblems.get(key);
      if (problem)
        return { kind: 'unknown', reason: `${program} does not start in the sandbox: ${problem} ${RUN_UNCONTAINED}` };
    }
    const { outcome, triedNetwork } = await sandbox.run({
      argv,
      cwd: shownFolder(launch.cwd),
      env,
      stdin: JSON.stringify(launch.input),
      timeoutSeconds: launch.timeoutSeconds,
    });
    if (outcome.kind === 'unknown') return outcome;
    const reason = interference({ launch, result: outcome, environment, triedNetwork });
    return reason ? { kind: 'unknown', reason } : outcome;
  }
  return { execute, close: sandbox.close };
}
