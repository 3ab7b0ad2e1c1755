import { repositoryOf } from '../../setup/repository.js';
import { isTrusted } from '../../setup/trust.js';
import type { Setup } from '../../setup/types.js';
import { memoized } from '../memo.js';
import type { Context } from '../types.js';

const knownFolders = memoized((_: Setup) => new Map<string, boolean>());

function isForeign(folder: string, { options, files }: Setup): boolean {
  const repository = repositoryOf(folder, files);
  if (!repository || repository.root === repositoryOf(options.project, files)?.root) return false;
  return !isTrusted(repository, options, files);
}

/** Whether the call is made in a repository that is neither the project's nor trusted, whose settings git would obey. */
export function isInForeignRepository({ cwd, setup }: Context): boolean {
  if (cwd === setup.options.project) return false;
  const known = knownFolders(setup);
  if (!known.has(cwd)) known.set(cwd, isForeign(cwd, setup));
  return known.get(cwd) === true;
}
