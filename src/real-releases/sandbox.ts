// Starts the driver and a release in the sandbox that contains hooks: no network, no credentials, no write that lasts.
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { onProcessEnd } from '../hook-runner/cleanup.js';
import { killGroup, timerFor } from '../hook-runner/process.js';
import { type Bubblewrap, startBubblewrap } from '../hook-runner/sandbox/bubblewrap.js';
import { openSandbox } from '../hook-runner/sandbox/open.js';
import { seccompFilter } from '../hook-runner/sandbox/seccomp.js';
import { trustedPath } from '../hook-runner/view/index.js';
import { realPath, type View } from '../hook-runner/view/view.js';
import type { Mode } from '../model/call.js';
import type { Setup, SetupOptions } from '../setup/types.js';
import { diskFiles } from '../support/files.js';
import { behaviourOf } from '../versions/behaviour.js';
import { NEWEST } from '../versions/releases.js';
import { OracleError } from './errors.js';
import { DRIVER, NODE, RELEASE_FOLDER } from './places.js';
import type { Release } from './releases/cache.js';
import type { Performance } from './script.js';
import type { Job, JobResult, ScriptJob, Stage } from './types.js';

/** A setup, ready to be put to any release. */
export interface World {
  readonly stage: Stage;
  /** `--permission-mode`, for the calls that have no mode of their own. */
  readonly mode?: Mode;
  readonly bubblewrap: Bubblewrap;
  /** The driver's environment, which the release and its hooks inherit. */
  readonly env: Readonly<Record<string, string>>;
}

/** A release refuses to bypass permissions as root. */
const NOT_ROOT = ['--uid', '1000', '--gid', '1000'];

const refusal = (why: string): OracleError => new OracleError(`A release cannot be run safely here: ${why}.`);

function requireProgram(view: View, name: string, purpose: string, howToGet: string): void {
  if (!trustedPath(view).some((folder) => diskFiles.kind(join(folder, name)) === 'executable'))
    throw new OracleError(`Running a release with ${purpose} needs ${name}. Install it (${howToGet}).`);
}

/** Whether any release could take the setup to turn on its own sandbox for commands. */
const mentionsSandbox = ({ documents, files, options }: Setup): boolean =>
  [options.settings, ...documents.map(({ file }) => (isAbsolute(file) ? files.read(file) : ''))].some((text) =>
    text?.includes('"sandbox"'),
  );

/**
 * A release's own sandbox listens on a Unix socket, so with that setting they are allowed. No connection passes an
 * overlay, and this machine's sockets in the read-only folders are covered.
 */
export function withSocketsFor(setup: Setup, bubblewrap: Bubblewrap): Bubblewrap {
  if (!mentionsSandbox(setup)) return bubblewrap;
  const { view } = bubblewrap;
  if (setup.policy(behaviourOf(NEWEST), 'interactive').setting('sandbox.enabled')?.value === true)
    requireProgram(view, 'socat', 'the sandbox setting', 'apt install socat, dnf install socat');
  for (const [bound] of fs.readFileSync('/proc/net/unix', 'utf8').matchAll(/(?<= )\/.*/g)) {
    const path = realPath(bound);
    if (path && view.shows(path)) view.add({ kind: 'text', path, text: '' });
  }
  return { ...bubblewrap, seccomp: seccompFilter({ unixSockets: true }) };
}

/** A sandbox that shows `view`, has passed its self-test and throws writes away. Throws where there is none. */
export async function requireSandbox(view: View, options: SetupOptions): Promise<Bubblewrap> {
  if (process.platform !== 'linux')
    throw refusal('that needs Linux with bubblewrap. Use a Linux virtual machine or CI runner, or WSL 2 on Windows');
  const opened = await openSandbox(view, options);
  if ('missing' in opened) throw refusal(opened.missing);
  await opened.sandbox.close();
  if (!opened.bubblewrap || opened.bubblewrap.overlay === 'none')
    throw refusal(
      "writes to the project cannot be thrown away. That needs overlay mounts: Linux 5.11 or later, and util-linux's unshare",
    );
  return opened.bubblewrap;
}

type Order<T> = Omit<T, 'stage' | 'launcher'>;

/** What the driver printed, or why it could not. `turns` is how many times the stage's limit may pass. */
async function drive<T>(
  world: World,
  release: Release,
  job: Order<Job> | Order<ScriptJob>,
  turns: number,
): Promise<T | string> {
  const { stage, bubblewrap, env } = world;
  if (job.surface === 'interactive')
    requireProgram(bubblewrap.view, 'script', 'a terminal', 'apt install bsdutils, dnf install util-linux-script');
  const program = `${RELEASE_FOLDER}/${release.program}`;
  const launcher = release.program === 'cli.js' ? [NODE, program] : [program];
  const child = startBubblewrap(
    bubblewrap,
    [NODE, DRIVER],
    [
      ...(process.getuid?.() === 0 ? NOT_ROOT : []),
      ...['--ro-bind', fs.realpathSync(process.execPath), NODE],
      ...['--ro-bind', release.folder, RELEASE_FOLDER],
      ...['--ro-bind', createRequire(import.meta.url).resolve('#driver'), DRIVER],
      ...Object.entries(env).flatMap((variable) => ['--setenv', ...variable]),
    ],
  );
  const withdraw = onProcessEnd(() => killGroup(child));
  // The driver has its own limits. This one is for a driver that hangs itself.
  const timer = timerFor((stage.limitMs / 1000) * (turns + 2) + 60, () => killGroup(child));
  child.stdin?.on('error', () => {}).end(JSON.stringify({ ...job, stage, launcher }));
  if (job.trace) child.stderr?.pipe(process.stderr, { end: false });
  try {
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout as Readable),
      text(child.stderr as Readable),
      once(child, 'exit'),
    ]);
    if (code === 0) return JSON.parse(stdout);
    const complaints = stderr.replace(/^bwrap: Only the last.*/gm, '').trim();
    return `could not be driven (${complaints.split('\n').at(-1) || 'the sandbox was stopped'})`;
  } finally {
    clearTimeout(timer);
    withdraw();
  }
}

export async function runJob(world: World, release: Release, job: Order<Job>): Promise<JobResult> {
  const result = await drive<JobResult>(world, release, job, job.calls.length);
  if (typeof result !== 'string') return result;
  return { observations: [{ outcome: 'unknown', detail: `the release ${result}` }], failure: result, started: false };
}

/** Performs a script on a release, in one sandbox. */
export async function runScript(world: World, release: Release, job: Order<ScriptJob>): Promise<Performance> {
  const result = await drive<Performance>(world, release, { mode: world.mode, ...job }, job.script.steps.length);
  return typeof result === 'string' ? { steps: [], failure: result } : result;
}
