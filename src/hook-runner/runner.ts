import os from 'node:os';
import type { HookLaunch } from '../engine/types.js';
import type { HookMode } from '../model/hook-mode.js';
import type { Setup } from '../setup/types.js';
import { containedExecutor } from './contain.js';
import { MAX_OUTPUT_BYTES } from './process.js';
import type { Executor, HookOutcome, HookRunner } from './types.js';
import { uncontainedExecutor } from './uncontained.js';

const unknown = (reason: string): HookOutcome => ({ kind: 'unknown', reason });
export const MAX_TEXT_LENGTH = 65_536;
const STOPPED = unknown('it was stopped before it answered');

/** A few more than the processors, as hooks also wait; not so many that load alone makes one time out. */
const concurrency = (): number => Math.min(os.availableParallelism() + 2, 16);

/** Results are kept for the whole run. The copy lets go of the rest, which a slice would hold on to. */
const shortened = (text: string): string =>
  text.length > MAX_TEXT_LENGTH ? Buffer.from(text.slice(0, MAX_TEXT_LENGTH)).toString() : text;

async function outcomeOf(launch: HookLaunch, executor: Executor): Promise<HookOutcome> {
  const { argv, env, hook } = launch;
  if (!argv) return unknown(`a hook of type ${hook.type} cannot be run here`);
  if ([...argv, ...Object.values(env)].some((text) => text.includes('\0')))
    return { kind: 'not-started', reason: 'its command or environment holds a NUL character' };
  const outcome = await executor.execute(launch, argv);
  if (outcome.kind !== 'exited') return outcome;
  const { code, stdout, stderr } = outcome;
  const transcript = String(launch.input.transcript_path);
  const missesTranscript = (line: string): boolean => line.includes(transcript) && /no such file|ENOENT/i.test(line);
  if (code !== 0 && stderr.split('\n').some(missesTranscript))
    return unknown("it reads the session's transcript, and a check has no session");
  const isJson = /^\s*\{/.test(stdout);
  if (code === 0 && isJson && stdout.length >= MAX_OUTPUT_BYTES)
    return unknown(`its answer is over the limit of ${MAX_OUTPUT_BYTES >> 20} MiB`);
  return { ...outcome, stdout: isJson ? stdout : shortened(stdout), stderr: shortened(stderr) };
}

function queuedRunner(mode: HookMode, executor: Executor): HookRunner {
  const limit = concurrency();
  const jobs: { launch: HookLaunch; resolve: (outcome: HookOutcome) => void }[] = [];
  let next = 0;
  let workers = 0;
  let closing: Promise<void> | undefined;

  async function work(): Promise<void> {
    workers++;
    for (let job = jobs[next]; job && !closing; job = jobs[next]) {
      next++;
      job.resolve(await outcomeOf(job.launch, executor).catch((error: Error) => unknown(error.message)));
    }
    workers--;
  }

  return {
    mode,
    run: (launch) =>
      new Promise((resolve) => {
        if (closing) return resolve(STOPPED);
        jobs.push({ launch, resolve });
        if (workers < limit) void work();
      }),
    close() {
      for (const job of jobs.splice(0)) job.resolve(STOPPED);
      closing ??= executor.close();
      return closing;
    },
  };
}

const assumingRunner = (fallback?: string): HookRunner => ({
  mode: 'assume',
  ...(fallback && { fallback }),
  run: async () => unknown('hooks were not run'),
  close: async () => {},
});

export async function createHookRunner(mode: HookMode, setup: Setup): Promise<HookRunner> {
  if (mode === 'assume') return assumingRunner();
  if (mode === 'run') return queuedRunner(mode, uncontainedExecutor(setup));
  const executor = await containedExecutor(setup).catch((error: Error) => ({
    missing: `the sandbox could not be set up (${error.message})`,
  }));
  if ('missing' in executor) return assumingRunner(`${executor.missing}. For hooks that you trust, pass --hooks run.`);
  return queuedRunner(mode, executor);
}
