import type { PlatformPath } from 'node:path';
import type { Setup } from '../../setup/types.js';
import { expandHome } from '../../support/home.js';
import { asInRule, pathsOn } from '../../support/paths.js';
import type { Context } from '../types.js';

export type Access = 'read' | 'write';

/** A longer path cannot be opened. It is held against no pattern, as that takes time for each of its folders. */
export const MAX_PATH_LENGTH = 4096;

/** The path functions of the setup's platform, which need not be this machine's. */
export const pathsOf = (setup: Setup): PlatformPath => pathsOn(setup.options.platform);

/** The absolute path that a tool's argument names. */
export const resolveArgument = (argument: string, { setup, cwd }: Context): string =>
  pathsOf(setup).resolve(cwd, expandHome(argument.trim(), setup.options.home));

/** The rest of `file` below `folder`, with forward slashes: empty for the folder itself, undefined outside it. */
export function below(folder: string, file: string, setup: Setup): string | undefined {
  const start = asInRule(folder);
  const whole = asInRule(file);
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
