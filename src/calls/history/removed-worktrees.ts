// Git forgets a worktree when it is removed, while its transcripts stay. These are the traces that are left.

import { repositoryOf } from '../../setup/repository.js';
import { attempt, diskFiles } from '../../support/files.js';
import { cached } from '../../support/memo.js';
import path from '../../support/paths.js';
import { firstEntry } from './entries.js';
import { folderIn } from './fields.js';
import { textIn } from './types.js';

/** Any repository may have these. */
const COMMON_BRANCH = /^(?:main|master|trunk|dev|develop|development|staging|production|release|next|test|HEAD)$/;
const HOLDS_WORKTREES = /(?:worktrees?|workspaces)$/i;

/** Tells whether a branch is, or lately was, the repository's own. */
function branchTestOf(git: string): (branch: string) => boolean {
  const textOf = cached((file) => attempt(() => diskFiles.read(path.join(git, file))) ?? '');
  return (branch) => {
    if (COMMON_BRANCH.test(branch)) return false;
    const exists = (ref: string): boolean =>
      diskFiles.kind(path.join(git, ref)) === 'file' || textOf('packed-refs').includes(` ${ref}\n`);
    return (
      [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`].some(exists) ||
      [`\tmerge ${branch}: `, ` moving from ${branch} to `].some((step) => textOf('logs/HEAD').includes(step))
    );
  };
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

const isPlainSubfolder = (folder: string, checkout: string): boolean =>
  folder.startsWith(`${checkout}/`) &&
  !folder
    .slice(checkout.length)
    .split('/')
    .some((name) => HOLDS_WORKTREES.test(name));

interface Opening {
  readonly start: string;
  readonly branch?: string;
}

/** Kept, as a run asks several times, and a folder's sessions all began in one place. */
const openings = new Map<string, Opening>();

function openingOf(folder: string): Opening | undefined {
  if (openings.has(folder)) return openings.get(folder);
  const name = diskFiles.list(folder).find((entry) => entry.endsWith('.jsonl'));
  const entry = name ? firstEntry(path.join(folder, name), folderIn) : undefined;
  const start = entry && folderIn(entry);
  if (start && path.isAbsolute(start)) openings.set(folder, { start, branch: textIn(entry.gitBranch) });
  return openings.get(folder);
}

/** The project's places in worktrees that are gone, as these folders of transcripts show them. */
export function removedWorktrees(project: string, folders: readonly string[], checkouts: readonly string[]): string[] {
  const repository = repositoryOf(project, diskFiles);
  if (!repository) return [];
  const name = path.basename(repository.root);
  const hasHadBranch = branchTestOf(path.join(repository.root, '.git'));
  const inRepository = project.slice(repository.top.length);
  const gone = folders.flatMap((folder) => {
    const { start, branch } = openingOf(folder) ?? {};
    if (!start?.endsWith(inRepository) || diskFiles.kind(start)) return [];
    const worktree = start.slice(0, start.length - inRepository.length);
    // `git worktree add` names a new branch after its folder.
    return isFiledAsWorktree(worktree, name) || hasHadBranch(branch || path.basename(worktree)) ? [start] : [];
  });
  const known = [...checkouts, ...gone];
  return gone.filter((folder) => !known.some((checkout) => isPlainSubfolder(folder, checkout)));
}
