import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { gitRootOf } from './locations.js';
import { readIfAble } from './reading.js';

export interface Repository {
  /** The top of the work tree that holds the start folder. */
  readonly top: string;
  /** The same, except in a linked worktree, where it is the main checkout. */
  readonly root: string;
  readonly gitDir: string;
}

export function repositoryOf(folder: string, files: Files): Repository | undefined {
  const top = gitRootOf(folder, files);
  if (top === undefined) return undefined;
  const dotGit = path.join(top, '.git');
  const pointer =
    files.kind(dotGit) === 'directory' ? undefined : /^gitdir: (.+)/.exec(readIfAble(dotGit, files) ?? '')?.[1];
  if (!pointer) return { top, root: top, gitDir: dotGit };
  const gitDir = path.resolve(top, pointer.trim());
  const common = path.resolve(gitDir, readIfAble(path.join(gitDir, 'commondir'), files)?.trim() ?? '.');
  return { top, root: path.basename(common) === '.git' ? path.dirname(common) : top, gitDir };
}

/** Whether git's index lists a file. The index holds each path as text that ends in a zero byte. */
export function isTracked(file: string, { top, gitDir }: Repository, files: Files): boolean {
  const name = path.relative(top, file);
  // The byte before a path is its length, which tells it from the end of a longer one.
  return (
    readIfAble(path.join(gitDir, 'index'), files)?.includes(`${String.fromCharCode(name.length)}${name}\0`) ?? false
  );
}
