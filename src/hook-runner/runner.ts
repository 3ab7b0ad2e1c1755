import os from 'node:os';
import type { HookLaunch, HookResult } from '../engine/types.js';
import type { HookMode } from '../model/hook-mode.js';
import { canBlock } from '../setup/hook-scripts.js';
import type { Hook, Setup, SetupOptions } from '../setup/types.js';
import { InputError } from '../support/errors.js';
import { diskFiles } from '../support/files.js';
import { containedExecutor } from './contain.js';
import { whyNoAnswer } from './no-answer.js';
import { complaintsOf, decisionOf } from './output.js';
import { MAX_OUTPUT_BYTES } from './process.js';
import { Queue } from './queue.js';
import { relianceOf } from './reliance/index.js';
import { withShell } from './shells.js';
import type { Executor, HookOutcome, HookRunner, HookRunnerOptions } from './types.js';
import { uncontainedExecutor } from './uncontained.js';
import { holdsNoHome } from './view/index.js';
import { realPath } from './view/view.js';

const unknown = (reason: string): HookOutcome => ({ kind: 'unknown', reason });
export const MAX_TEXT_LENGTH = 65_536;
const STOPPED = unknown('it was stopped before it answered');
const JSON_START = /^\s*\{/;
const KILLED = 137;
const NO_TERMINAL = /^(?:.*: cannot create \/dev\/tty: .*\n)+$/;
const EXHAUSTED =
  /\b(?:EAGAIN|EMFILE|ENFILE|ENOMEM|ENOSPC)\b|cannot fork|fork: |cannot allocate memory|too many open files|no space left on device/i;

/** A few more than the processors, as hooks also wait. */
const concurrency = (): number => Math.min(os.availableParallelism() + 2, 16);

/** Results are kept for the whole run. The copy lets go of the rest, which a slice would hold on to. */
const shortened = (text: string): string =>
  text.length > MAX_TEXT_LENGTH ? Buffer.from(text.slice(0, MAX_TEXT_LENGTH)).toString() : text;

function ranOutOfResources(launch: HookLaunch, outcome: HookOutcome): boolean {
  if (outcome.kind === 'not-started') return EXHAUSTED.test(outcome.reason);
  if (outcome.kind !== 'exited') return false;
  return outcome.code === KILLED || complaintsOf(outcome.stderr, launch).some((line) => EXHAUSTED.test(line));
}

/** Why a session may have got another result, whether or not the hook was contained. */
function whyUnlikeSession(launch: HookLaunch, result: HookResult): string | undefined {
  if (ranOutOfResources(launch, result)) return 'it was killed, or ran out of memory, processes or space';
  if (result.kind !== 'exited') return undefined;
  const { code, stdout, stderr } = result;
  const missesTranscript = (line: string): boolean =>
    /no such file|ENOENT/i.test(line) && line.includes(String(launch.input.transcript_path));
  if (code !== 0 && stderr.split('\n').some(missesTranscript))
    return "it reads the session's transcript, and a check has no session";
  if (code === 0 && stdout.length >= MAX_OUTPUT_BYTES && JSON_START.test(stdout))
    return `its answer is over the limit of ${MAX_OUTPUT_BYTES >> 20} MiB`;
  return undefined;
}

/** dash exits 2 when it cannot open the terminal, where bash exits 1. A bell that fails is not meant as a refusal. */
const failedToRing = ({ hook }: HookLaunch, { code, stderr }: { code: number; stderr: string }): boolean =>
  code === 2 && NO_TERMINAL.test(stderr) && !canBlock(hook);

function judged(launch: HookLaunch, outcome: HookOutcome): HookOutcome {
  if (outcome.kind === 'unknown') return outcome;
  const reason = whyUnlikeSession(launch, outcome);
  if (reason) return unknown(reason);
  const noAnswer = whyNoAnswer(launch, outcome);
  const result = noAnswer ? { ...outcome, noAnswer } : outcome;
  if (result.kind !== 'exited') return result;
  const { stdout, stderr } = result;
  const code = failedToRing(launch, result) ? 1 : result.code;
  return { ...result, code, stdout: JSON_START.test(stdout) ? stdout : shortened(stdout), stderr: shortened(stderr) };
}

/** Then a hook waits for a run alone, and is given up if that fails too. It would spend the others' time budget. */
const MAX_TIMEOUTS = 3;
const GIVEN_UP = unknown(`it timed out ${MAX_TIMEOUTS} times in a row`);

function queuedRunner(mode: HookMode, executor: Executor, { project, home }: SetupOptions): HookRunner {
  const queue = new Queue(concurrency());
  /** Hooks that failed with the machine to themselves too. */
  const failingAlone = new Set<Hook>();
  const timeoutsInARow = new Map<Hook, number>();
  let closing: Promise<void> | undefined;

  async function execute(launch: HookLaunch): Promise<HookOutcome> {
    if (closing) return STOPPED;
    const { hook, env } = launch;
    if (!launch.argv) return unknown(`a hook of type ${hook.type} cannot be run here`);
    if ([...launch.argv, ...Object.values(env)].some((text) => text.includes('\0')))
      return { kind: 'not-started', reason: 'its command or environment holds a NUL character' };
    const argv = withShell(launch, launch.argv, project);
    if ('missing' in argv) return unknown(argv.missing);
    const outcome = await executor.execute(launch, argv);
    timeoutsInARow.set(hook, outcome.kind === 'timed-out' ? (timeoutsInARow.get(hook) ?? 0) + 1 : 0);
    return closing ? STOPPED : outcome;
  }

  const mayBeOurLoad = (launch: HookLaunch, outcome: HookOutcome): boolean =>
    !failingAlone.has(launch.hook) && (outcome.kind === 'timed-out' || ranOutOfResources(launch, outcome));

  async function runOnce(launch: HookLaunch): Promise<HookOutcome> {
    const keepsTimingOut = (): boolean => (timeoutsInARow.get(launch.hook) ?? 0) >= MAX_TIMEOUTS;
    const first = await queue.run(async () => (keepsTimingOut() ? GIVEN_UP : execute(launch)));
    if (first !== GIVEN_UP && !mayBeOurLoad(launch, first)) return judged(launch, first);
    async function again(): Promise<HookOutcome> {
      if (failingAlone.has(launch.hook)) return first;
      const second = await execute(launch);
      if (mayBeOurLoad(launch, second)) failingAlone.add(launch.hook);
      return second;
    }
    return judged(launch, await queue.run(again, { alone: true }));
  }

  /** A hook that said nothing and threw its errors away is run again to hear them. Its first result is the one kept. */
  async function run(launch: HookLaunch): Promise<HookOutcome> {
    const outcome = await runOnce(launch);
    if (outcome.kind !== 'exited' || outcome.noAnswer || outcome.code === 2) return outcome;
    const { withErrorsShown, dependencies } = relianceOf(launch);
    const isOwnDecision = decisionOf(outcome) && !dependencies.some(({ hasStandIn }) => hasStandIn);
    if (!withErrorsShown || isOwnDecision) return outcome;
    const heard = await runOnce({ ...launch, argv: ['/bin/sh', '-c', withErrorsShown] });
    if (heard.kind === 'unknown') return heard;
    return heard.kind === 'exited' && heard.noAnswer ? { ...outcome, noAnswer: heard.noAnswer } : outcome;
  }

  // A launch may have getters, which a spread would leave behind.
  const placed = ({ hook, argv, cwd, env, input, timeoutSeconds }: HookLaunch): HookLaunch => ({
    hook,
    argv,
    input,
    timeoutSeconds,
    // A call from history may have been made in a folder that is gone.
    cwd: diskFiles.kind(cwd) === 'directory' ? cwd : project,
    env: { HOME: home, ...env },
  });

  return {
    mode,
    run: (launch) => run(placed(launch)).catch((error: Error) => unknown(error.message)),
    close() {
      closing ??= executor.close();
      return closing;
    },
  };
}

const assumingRunner = (fallback?: string): HookRunner => ({
  mode: 'assume',
  ...(fallback && { fallback }),
  run: async () => unknown(fallback ? 'there is no sandbox to run it in' : 'hooks were not run'),
  close: async () => {},
});

export async function createHookRunner(
  mode: HookMode,
  setup: Setup,
  options: HookRunnerOptions = {},
): Promise<HookRunner> {
  if (mode === 'assume') return assumingRunner();
  if (mode === 'run') return queuedRunner(mode, uncontainedExecutor(setup), setup.options);
  const tooWide = options.folders?.find((folder) => !holdsNoHome(setup.options)(realPath(folder) ?? folder));
  if (tooWide) throw new InputError(`--hook-folder ${tooWide}: it holds your credentials. Name a folder inside it`);
  const executor = await containedExecutor(setup, options).catch((error: Error) => ({
    missing: `the sandbox could not be set up (${error.message})`,
  }));
  if ('missing' in executor) return assumingRunner(`${executor.missing}. For hooks that you trust, pass --hooks run.`);
  return queuedRunner(mode, executor, setup.options);
}
