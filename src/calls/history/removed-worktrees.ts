// Git forgets a worktree when it is removed, while its transcripts stay. These are the traces that are left.

import { gitRootOf } from '../../setup/locations.js';
import { attempt, diskFiles } from '../../support/files.js';
import path from '../../support/paths.js';
import { firstEntry } from './entries.js';
import { folderIn } from './fields.js';
import { gitFolderOf } from './project.js';
import { textIn } from './types.js';

/** Any repository may have these. */
const COMMON_BRANCH = /^(?:main|master|trunk|dev|develop|development|staging|production|release|next|test|HEAD)$/;
const HOLDS_WORKTREES = /(?:worktrees?|workspaces)$/i;

function hasHadBranch(git: string, branch: string): boolean {
  if (COMMON_BRANCH.test(branch)) return false;
  const remotes = diskFiles.list(path.join(git, 'refs', 'remotes')).map((remote) => `remotes/${remote}`);
  const refs = ['heads', 'remotes/origin', ...remotes].map((folder) => `refs/${folder}/${branch}`);
  const holds = (file: string, texts: readonly string[]): boolean => {
    const content = attempt(() => diskFiles.read(path.join(git, file)));
    return texts.some((text) => content?.includes(text));
  };
  return (
    refs.some((ref) => diskFiles.kind(path.join(git, ref)) === 'file') ||
    holds(
      'packed-refs',
      refs.map((ref) => ` ${ref}\n`),
    ) ||
    holds('logs/HEAD', [`\tmerge ${branch}: `, ` moving from ${branch} to `])
  );
}

/** Worktree managers file them as `…/worktrees/<repository>/<name>` or `…/<repository>-worktrees/<name>`. */
function isFiledAsWorktree(folder: string, repository: string): boolean {
  const above = path.dirname(folder).split(path.sep);
  return above.some(
    (name, i) =>
      HOLDS_WORKTREES.test(name) &&
      (name.replace(HOLDS_WORKTREES, '').slice(0, -1) === repository || above.includes(repository, i + 1)),
  );
}

/** The folders, now gone, in which these transcripts began and which were the project's place in a worktree. */
export function removedWorktrees(project: string, transcripts: () => readonly string[]): string[] {
  const root = gitRootOf(project, diskFiles);
  if (!root) return [];
  const git = gitFolderOf(root);
  const repository = path.basename(path.basename(git) === '.git' ? path.dirname(git) : root);
  const inRepository = project.slice(root.length);
  return transcripts().flatMap((file) => {
    const opening = firstEntry(file, folderIn);
    const start = opening && folderIn(opening);
    if (!start || !path.isAbsolute(start) || !start.endsWith(inRepository) || diskFiles.kind(start)) return [];
    const worktree = start.slice(0, start.length - inRepository.length);
    // `git worktree add` names a new branch after its folder.
    const branch = textIn(opening?.gitBranch) || path.basename(worktree);
    return isFiledAsWorktree(worktree, repository) || hasHadBranch(git, branch) ? [start] : [];
  });
}
