// Which release a user or a project is on, as far as that can be told without transcripts.
import { InputError } from '../support/errors.js';
import { installedVersion } from './named/installed.js';
import { directPin } from './named/pins.js';

export const pinnedRelease = (project: string): string | undefined => directPin(project)?.written;

/** Without a `fallback`, finding none is an error. */
export async function releaseInUse(project: string, fallback?: string): Promise<string> {
  const release = (await installedVersion(project)) ?? pinnedRelease(project) ?? fallback;
  if (release) return release;
  throw new InputError('Found no working `claude` on PATH and no pinned version. Name your release with --from.');
}
