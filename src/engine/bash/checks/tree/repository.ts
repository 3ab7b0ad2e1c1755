import { repositoryOf } from '../../../../setup/repository.js';
import { isTrusted } from '../../../../setup/trust.js';
import type { Setup } from '../../../../setup/types.js';
import { cached, memoized } from '../../../../support/memo.js';
import type { Context } from '../../../types.js';

function isForeign(folder: string, { options, files }: Setup): boolean {
  const repository = repositoryOf(folder, files);
  if (!repository || repository.root === repositoryOf(options.project, files)?.root) return false;
  return !isTrusted(repository, options, files);
}

const foreignFolders = memoized((setup: Setup) => cached((folder) => isForeign(folder, setup)));

/** Whether the call is made in a repository that is neither the project's nor trusted, whose settings git would obey. */
export const isInForeignRepository = ({ cwd, setup }: Context): boolean =>
  cwd !== setup.options.project && foreignFolders(setup)(cwd);
