import fs from 'node:fs';
import { EXIT } from '../compare/exit-status.js';
import { oneLine, withoutWorkflowCommands } from '../report/inert.js';
import type { TextOptions } from '../report/text/page.js';
import { attempt } from '../support/files.js';
import type { OutputFlags } from './flags.js';

const MAX_WIDTH = 120;
const STDOUT = 1;

/** Standard output, if it is a terminal. A pipe or a file does without `process.stdout`, which is slow to load. */
export const terminal = (): NodeJS.WriteStream | undefined =>
  attempt(() => fs.fstatSync(STDOUT))?.isCharacterDevice() && process.stdout.isTTY ? process.stdout : undefined;

export function textOptions({ color, verbose }: OutputFlags<string>): TextOptions {
  const { env } = process;
  const stdout = terminal();
  const forced = env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== '0';
  const colour = color ?? (forced || (stdout?.hasColors() ?? false));
  return { colour, verbose, width: Math.min(stdout?.columns || Number(env.COLUMNS) || 100, MAX_WIDTH) };
}

let errors: NodeJS.WriteStream | undefined;

/** Nobody can be told that standard error has closed, and the exit status must not change for it. */
function standardError(): NodeJS.WriteStream {
  errors ??= process.stderr.on('error', () => {});
  return errors;
}

let nextProgressAt = 1000;
let progressShown = false;

/** One line on standard error, rewritten in a terminal and rare in a log. Undefined takes it away. */
export function showProgress(text: string | undefined): void {
  if (text === undefined) {
    if (progressShown) standardError().write('\r\x1b[K');
    progressShown = false;
    return;
  }
  if (performance.now() < nextProgressAt) return;
  const stderr = standardError();
  nextProgressAt = performance.now() + (stderr.isTTY ? 100 : 10_000);
  progressShown = stderr.isTTY;
  stderr.write(stderr.isTTY ? `\r\x1b[K${text.slice(0, (stderr.columns || 80) - 1)}` : `${text}\n`);
}

function onWriteError({ code }: NodeJS.ErrnoException): void {
  // A reader that has seen enough, such as `head`, closes the pipe.
  if (code === 'EPIPE') return;
  tell(`error: cannot write the report (${code})`);
  process.exitCode = EXIT.badInput;
}

let stream: NodeJS.WriteStream | undefined;

export function print(text: string): void {
  showProgress(undefined);
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0 && !stream && !terminal()) rest = rest.subarray(fs.writeSync(STDOUT, rest));
  } catch {
    // The stream waits for a full pipe, and reports any other error.
  }
  if (rest.length === 0) return;
  stream ??= process.stdout.on('error', onWriteError);
  stream.write(rest);
}

/** A message for the person, apart from the report. */
export function tell(message: string): void {
  showProgress(undefined);
  standardError().write(withoutWorkflowCommands(`${message.split('\n').map(oneLine).join('\n')}\n`));
}
