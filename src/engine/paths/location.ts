import path from 'node:path';
import type { Setup } from '../../setup/types.js';
import { expandHome } from '../../support/home.js';
import type { Context } from '../types.js';

export type Access = 'read' | 'write';

/** A longer path cannot be opened. It is held against no pattern, as that takes time for each of its folders. */
export const MAX_PATH_LENGTH = 4096;

/** The path functions of the setup's platform, which need not be this machine's. */
export const pathsOf = (setup: Setup): path.PlatformPath =>
  setup.options.platform === 'win32' ? path.win32 : path.posix;

/** The absolute path that a tool's argument names. */
export function resolveArgument(argument: string, { setup, cwd }: Context): string {
  const expanded = expandHome(argument.trim(), setup.options.home);
  const native = setup.options.platform === 'win32' ? expanded.replace(/^\/([a-z])\//i, '$1:/') : expanded;
  return pathsOf(setup).resolve(cwd, native);
}

/** The form in which paths are compared: `C:\x` is `/c/x`. */
export function portable(file: string, setup: Setup): string {
  if (setup.options.platform !== 'win32') return file;
  return file.replaceAll('\\', '/').replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`);
}

/** The rest of `file` below `folder`, with forward slashes: empty for the folder itself, undefined outside it. */
export function below(folder: string, file: string, setup: Setup): string | undefined {
  const start = portable(folder, setup);
  const whole = portable(file, setup);
  const length = start.endsWith('/') ? start.length - 1 : start.length;
  if (whole.length > length && whole[length] !== '/') return undefined;
  const expected = start.slice(0, length);
  const found = whole.slice(0, length);
  const same =
    expected === found || (setup.options.platform === 'win32' && expected.toLowerCase() === found.toLowerCase());
  return same ? whole.slice(length + 1) : undefined;
}

export const isWithin = (folder: string, file: string, setup: Setup): boolean =>
  below(folder, file, setup) !== undefined;
