// Files that no rule or mode opens to the file tools.

import { userDir } from '../../setup/locations.js';
import type { Setup } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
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

const leadsInto = (place: string, file: string, setup: Setup): boolean =>
  spellingsOf(file, setup).some((each) => isWithin(place, each, setup));

const signInPlaces = memoized((setup: Setup) => {
  const { join } = pathsOf(setup);
  return {
    profileStore: join(setup.options.home, '.config', 'anthropic'),
    credentials: join(userDir(setup.options), '.credentials.json'),
  };
});

export const isInProfileStore = (file: string, setup: Setup): boolean =>
  leadsInto(signInPlaces(setup).profileStore, file, setup);

/** Whether writes to a path are refused because Claude Code keeps its sign-in there. */
export function isSignInFile(file: string, { setup, behaviour }: Context): boolean {
  if (isInProfileStore(file, setup)) return behaviour.has('profile-store-refuses-writes');
  return leadsInto(signInPlaces(setup).credentials, file, setup) && behaviour.has('sign-in-files-refused');
}
