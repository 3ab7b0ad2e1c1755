import { userDir } from '../../setup/locations.js';
import type { Setting } from '../../setup/types.js';
import type { Context } from '../types.js';
import { inWorkingDirectories } from './access.js';
import { type Access, isWithin, pathsOf } from './location.js';
import { ownFileKind } from './own-files.js';

const KEYS: Readonly<Record<Access, string>> = {
  read: 'permissions.blockReadsOutsideWorkingDirectories',
  write: 'permissions.blockWritesOutsideWorkingDirectories',
};

/** The setting that closes a path outside the working directories, whatever the mode and the allow rules. */
export function findOutsideBlock(access: Access, file: string, context: Context): Setting | undefined {
  const { policy, setup, behaviour } = context;
  const reads = access === 'read';
  const setting = policy.setting(KEYS[access]);
  if (setting?.value !== true || inWorkingDirectories(file, context) || ownFileKind(access, file, context))
    return undefined;
  if (reads && isWithin(pathsOf(setup).join(userDir(setup.options), 'skills'), file, setup)) return undefined;
  return behaviour.has(reads ? 'outside-reads-can-be-blocked' : 'outside-writes-can-be-blocked') ? setting : undefined;
}
