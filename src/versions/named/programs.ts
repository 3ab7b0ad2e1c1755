import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { InputError } from '../../support/errors.js';
import path, { asNative } from '../../support/paths.js';
import { findProgram } from './find-program.js';

const TIMEOUT_MS = 30_000;
const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;

export interface ProgramResult {
  readonly succeeded: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

interface RunOptions {
  readonly cwd: string;
  readonly stdin?: string;
}

/** A `.cmd` file starts only through a shell, so its arguments must hold no quote and no `%`. */
export function runFile(file: string, args: readonly string[], { cwd, stdin }: RunOptions): Promise<ProgramResult> {
  const shell = file.endsWith('.cmd');
  const quoted = [asNative(file), ...args].map((word) => `"${word}"`);
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
  const options = { cwd, env, shell, encoding: 'buffer', timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES } as const;
  return new Promise((resolve) => {
    const child = execFile(shell ? quoted.join(' ') : file, shell ? [] : args, options, (error, stdout, stderr) =>
      resolve({ succeeded: !error, stdout, stderr: stderr.toString() }),
    );
    child.stdin?.on('error', () => {}).end(stdin);
  });
}

/** Runs the user's own git or npm, which know their mirror, token, proxy and certificates. */
export function runTool(name: 'git' | 'npm', args: readonly string[], options: RunOptions): Promise<ProgramResult> {
  const file = findProgram(name, options.cwd);
  if (!file) throw new InputError(`${name} is not on the PATH`);
  return runFile(file, args, options);
}

/** Away from the project, whose .npmrc or git settings may be a stranger's. */
export async function inEmptyFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cc-upgrade-check-'));
  try {
    return await use(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
