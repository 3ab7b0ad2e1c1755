import { type ChildProcess, spawn } from 'node:child_process';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import type { HookResult } from '../engine/types.js';
import { attempt } from '../support/files.js';
import { onProcessEnd } from './cleanup.js';

export interface ProcessRequest {
  readonly argv: readonly string[];
  readonly cwd: string;
  /** The whole environment. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdin: string;
  readonly timeoutSeconds: number;
  /** Aborting ends the process, as a timeout does. */
  readonly signal?: AbortSignal;
}

/** What is kept of each output stream. The rest is read and dropped. */
export const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
/** How long a child may keep the output open after the process itself has exited, as `tee` does. */
export const LINGER_MS = 500;
const LAST_READ_MS = 50;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** After a busy spell, timers come before input. setImmediate lets an answer that is already waiting be read first. */
export const timerFor = (seconds: number, action: () => void): NodeJS.Timeout =>
  setTimeout(() => setImmediate(action), Math.min(seconds * 1000, MAX_TIMER_MS));

function collect(stream: Readable | null): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on('data', (chunk: Buffer) => {
    if (size >= MAX_OUTPUT_BYTES) return;
    chunks.push(chunk);
    size += chunk.length;
  });
  return () => Buffer.concat(chunks).toString('utf8', 0, MAX_OUTPUT_BYTES);
}

export const hasExited = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null;

/** Ends a detached child and everything in its process group. */
export function killGroup(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  // It throws when the group is already empty.
  if (process.platform !== 'win32') attempt(() => process.kill(-pid, 'SIGKILL'));
  // Windows soon gives the number of an ended process to another.
  else if (!hasExited(child)) spawn('taskkill', ['/T', '/F', '/PID', String(pid)]).on('error', () => {});
}

/** Runs a program to its end and leaves nothing of its process group behind. Never rejects. */
export function runProcess({ argv, cwd, env, stdin, timeoutSeconds, signal }: ProcessRequest): Promise<HookResult> {
  return new Promise<HookResult>((resolve) => {
    const [program = '', ...args] = argv;
    const child = spawn(program, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
    const stdout = collect(child.stdout);
    const stderr = collect(child.stderr);
    const withdraw = onProcessEnd(() => killGroup(child));
    let finished = false;

    function finish(result: HookResult): void {
      if (finished) return;
      finished = true;
      clearTimeout(timer);
      signal?.removeEventListener('abort', timeOut);
      killGroup(child);
      withdraw();
      for (const stream of child.stdio) stream?.destroy();
      resolve(result);
    }
    const timeOut = (): void => finish({ kind: 'timed-out' });
    const exited = (leftOpen?: true): void => {
      const code = child.exitCode ?? 128 + constants.signals[child.signalCode ?? 'SIGKILL'];
      finish({ kind: 'exited', code, stdout: stdout(), stderr: stderr(), leftOpen });
    };

    let timer = timerFor(timeoutSeconds, () => hasExited(child) || timeOut());
    signal?.addEventListener('abort', timeOut);
    child.on('error', (error) => finish({ kind: 'not-started', reason: error.message }));
    child.on('exit', () => {
      clearTimeout(timer);
      if (finished) return;
      // Timers come before input: on a busy machine, output that ended long ago may not have been read yet.
      timer = timerFor(LINGER_MS / 1000, () => {
        timer = timerFor(LAST_READ_MS / 1000, () => exited(true));
      });
    });
    child.on('close', () => exited());
    // A hook may exit without reading its input.
    child.stdin?.on('error', () => {}).end(stdin);
  }).catch((error: Error) => ({ kind: 'not-started', reason: error.message }));
}
