import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { quote } from '../../support/shell-quote.js';
import { hasExited, killGroup, LINGER_MS, MAX_OUTPUT_BYTES, timerFor } from '../process.js';
import type { HookOutcome } from '../types.js';
import { type Bubblewrap, INFO_FD, startBubblewrap } from './bubblewrap.js';
import { type Traces, tracesOf, writableFolders } from './traces.js';
import type { SandboxRequest, SandboxRun } from './types.js';

const SHELL = '/bin/sh';
const START_SECONDS = 20;
const POLL_MS = 20;
const HELD = 'held';

// The shell is the sandbox's first process: hooks cannot kill it, and `kill -1` reaches all that they leave behind.
const PRELUDE = `[ $$ = 1 ] || exit
ulimit -c 0
ulimit -f 1048576 2>/dev/null
holds_output() {
  for fd in /proc/[0-9]*/fd/*; do
    case $fd in /proc/1/*) continue ;; esac
    [ $fd -ef /proc/1/fd/1 ] || [ $fd -ef /proc/1/fd/2 ] && return 0
  done
  return 1
}
settle() {
  polls=0 held=
  kill -0 -1 2>/dev/null || return
  printf %s $1 >&2
  while holds_output; do
    [ $((polls += 1)) -gt ${LINGER_MS / POLL_MS} ] && held=${HELD} && break
    sleep ${POLL_MS / 1000}
  done
  while kill -9 -1 2>/dev/null; do sleep 0.001; done
}
`;

function scriptOf({ argv, cwd, env, stdin }: SandboxRequest, marker: string): string {
  const variables = Object.entries(env).flatMap(([name, value]) =>
    /^[A-Za-z_]\w*$/.test(name) ? `${name}=${quote(value)}` : [],
  );
  const start = `cd ${quote(cwd)} && command export ${variables.join(' ')}; exec ${argv.map(quote).join(' ')}`;
  // Claude Code gives a hook a socket, so on Linux opening /dev/stdin fails. Without its permissions, so does a pipe.
  return `(chmod 0 /dev/stdin; ${start}) <<'${marker}'\n${stdin}\n${marker}\n`;
}

/** A stream's text up to a line that starts with `marker`, and the rest of that line. */
function readUntil(stream: Readable | null, marker: string, onText?: (text: string) => void): Promise<string[]> {
  return new Promise((resolve) => {
    let kept = '';
    let tail = '';
    let length = 0;
    stream?.on('data', function onData(chunk: string) {
      onText?.(chunk);
      if (kept.length < MAX_OUTPUT_BYTES) kept += chunk;
      length += chunk.length;
      tail = (tail + chunk).slice(-2 * marker.length);
      const at = tail.lastIndexOf(marker);
      if (at < 0 || !tail.endsWith('\n')) return;
      stream.off('data', onData);
      resolve([kept.slice(0, Math.min(length - tail.length + at, MAX_OUTPUT_BYTES)), tail.slice(at + marker.length)]);
    });
  });
}

/**
 * A shell in a sandbox that runs one hook after another, until one of them leaves a file behind.
 * The kernel ends it with this process, so Ctrl-C needs no listener, which would wait for a busy event loop.
 */
export class SandboxShell {
  /** Whether the next run would find the sandbox as new. */
  reusable = true;
  private readonly child: ChildProcess;
  private readonly folders: readonly string[];
  private readonly ended: Promise<void>;
  private readonly ready: Promise<HookOutcome>;
  private onEnd: (() => void) | undefined;
  private pid = 0;
  private traces: Traces = {};

  constructor(bubblewrap: Bubblewrap) {
    this.folders = writableFolders(bubblewrap.view);
    const child = startBubblewrap(bubblewrap, [SHELL, '-s']);
    this.child = child;
    this.ended = new Promise<void>((resolve) => child.on('error', () => resolve()).on('close', () => resolve())).then(
      () => {
        this.reusable = false;
        this.onEnd?.();
      },
    );
    child.stdin?.on('error', () => {});
    child.stdout?.setEncoding('utf8');
    child.stderr?.setEncoding('utf8');
    let info = '';
    child.stdio?.[INFO_FD]?.on('data', (chunk) => {
      info += chunk;
      this.pid = Number(/"child-pid": *(\d+)/.exec(info)?.[1] ?? 0);
    });
    this.ready = this.send(() => PRELUDE, START_SECONDS).then((outcome) => {
      this.traces = tracesOf(this.pid, this.folders);
      return outcome;
    });
  }

  async run(request: SandboxRequest): Promise<SandboxRun> {
    const start = await this.ready;
    if (start.kind !== 'exited' || !this.reusable)
      return { outcome: start.kind === 'unknown' ? start : { kind: 'unknown', reason: 'the sandbox did not start' } };
    const outcome = await this.send((marker) => scriptOf(request, marker), request.timeoutSeconds);
    const before = this.traces;
    this.traces = tracesOf(this.pid, this.folders);
    const { files, network } = this.traces;
    this.reusable &&= outcome.kind === 'exited' && files !== undefined && files === before.files;
    const triedNetwork = !!network && !!before.network && network !== before.network;
    const notStarted =
      outcome.kind === 'exited' &&
      outcome.code >= 126 &&
      request.argv[0] !== SHELL &&
      outcome.stderr.startsWith(`${SHELL}: `);
    return { outcome: notStarted ? { kind: 'not-started', reason: outcome.stderr.trim() } : outcome, triedNetwork };
  }

  close(): Promise<void> {
    this.reusable = false;
    if (!hasExited(this.child)) killGroup(this.child);
    return this.ended;
  }

  private send(script: (marker: string) => string, timeoutSeconds: number): Promise<HookOutcome> {
    const marker = randomUUID();
    /** Written when the hook has exited and its children have not. Their time is not the hook's. */
    const exitMarker = randomUUID();
    const { stdin, stdout, stderr } = this.child;
    let timer: NodeJS.Timeout;
    return new Promise<HookOutcome>((resolve) => {
      let complaint = '';
      timer = timerFor(timeoutSeconds, () => resolve({ kind: 'timed-out' }));
      this.onEnd = () => resolve({ kind: 'unknown', reason: `the sandbox stopped${complaint && `: ${complaint}`}` });
      const onError = (text: string): void => {
        if (text.includes(exitMarker)) {
          clearTimeout(timer);
          timer = timerFor(START_SECONDS, () =>
            resolve({ kind: 'unknown', reason: 'its children could not be ended' }),
          );
        }
        complaint ||= text.slice(0, 200).split('\n')[0] ?? '';
      };
      void Promise.all([readUntil(stdout, marker), readUntil(stderr, marker, onError)]).then(
        ([[out = '', code], [error = '', held]]) =>
          resolve({
            kind: 'exited',
            code: Number(code),
            stdout: out,
            stderr: error.replace(exitMarker, ''),
            leftOpen: held?.trim() === HELD || undefined,
          }),
      );
      stdin?.write(`${script(marker)}code=$?; settle ${exitMarker}; echo ${marker}$code; echo ${marker}$held >&2\n`);
    }).finally(() => clearTimeout(timer));
  }
}
