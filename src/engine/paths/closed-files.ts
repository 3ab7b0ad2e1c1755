// Files that no rule or mode opens to the file tools.
import { userDir } from '../../setup/locations.js';
import { isListed } from '../../versions/behaviour.js';
import type { Context } from '../types.js';
import { spellingsOf } from './links.js';
import { isWithin, pathsOf } from './location.js';

const PROCESS_FILE = /^\/proc\/(?:\d+|self)\/(\w+)$/;

/** Whether Read refuses a path for what it shows of a process. */
export function isProcessFile(file: string, { behaviour }: Context): boolean {
  const name = PROCESS_FILE.exec(file)?.[1];
  return name !== undefined && isListed(behaviour, 'process-files', name);
}

/** Whether writes to a path are refused because Claude Code keeps its sign-in there. */
export function isSignInFile(file: string, { setup, behaviour }: Context): boolean {
  const { join } = pathsOf(setup);
  const leadsInto = (place: string): boolean => spellingsOf(file, setup).some((each) => isWithin(place, each, setup));
  if (leadsInto(join(setup.options.home, '.config', 'anthropic'))) return behaviour.has('profile-store-refuses-writes');
  return leadsInto(join(userDir(setup.options), '.credentials.json')) && behaviour.has('sign-in-files-refused');
}
