import fs from 'node:fs';
import { ancestorsOf, filedAs, gitRootOf } from '../../setup/locations.js';
import type { SetupOptions } from '../../setup/types.js';
import { diskFiles } from '../../support/files.js';
import path from '../../support/paths.js';

/** A longer folder name is cut here, and ends in a hash. */
const MAX_NAME_LENGTH = 200;
const OWN_WORKTREE = /^\.(?:claude\/)?worktrees\/[^/]+/;

/** Lower case, as a path's case varies on macOS and Windows. */
const encode = (folder: string): string => filedAs(folder.normalize()).slice(0, MAX_NAME_LENGTH).toLowerCase();

/** Whether Claude Code would file a session that started in `folder` under this name. Other folders share it. */
const isNameOf = (name: string, folder: string): boolean => encode(name) === encode(folder);

/** Tells whether the sessions that are filed under a name may have started in one of these folders, or below it. */
export function nameTestOf(folders: readonly string[]): (name: string) => boolean {
  const starts = folders.map((folder) => `${encode(folder)}-`);
  return (name) => {
    const encoded = `${encode(name)}-`;
    return starts.some((start) => encoded.startsWith(start));
  };
}

/** Where one of git's pointer files leads. */
const pointedAt = (file: string): string[] =>
  diskFiles.kind(file) === 'file'
    ? [path.resolve(path.dirname(file), (diskFiles.read(file) ?? '').replace(/^gitdir:/, '').trim())]
    : [];

/** Every checkout of the repository at `root`, the main one included. */
function worktreesOf(root: string): string[] {
  const [own] = pointedAt(path.join(root, '.git'));
  const list = own ? path.dirname(own) : path.join(root, '.git', 'worktrees');
  if (path.basename(list) !== 'worktrees') return [];
  const linked = diskFiles.list(list).flatMap((name) => pointedAt(path.join(list, name, 'gitdir')));
  // A pointer that the repository does not return could name anyone's project.
  if (own && !linked.includes(path.join(root, '.git'))) return [];
  const isCheckout = (pointer: string): boolean =>
    !diskFiles.kind(path.dirname(pointer)) || pointedAt(pointer).some((folder) => path.dirname(folder) === list);
  const main = path.dirname(list);
  return [...(path.basename(main) === '.git' ? [main] : []), ...linked.filter(isCheckout)].map((git) =>
    path.dirname(git),
  );
}

export const realFolder = (folder: string): string =>
  diskFiles.kind(folder) ? path.resolve(fs.realpathSync(folder)) : folder;

/** The folders that are this project: itself, where its links lead, and its place in each git worktree. */
export function checkoutsOf({ project }: SetupOptions): string[] {
  const real = realFolder(project);
  const root = gitRootOf(real, diskFiles);
  const others = root ? worktreesOf(root).map((folder) => path.join(folder, path.relative(root, real))) : [];
  return [...new Set([project, real, ...others])];
}

const isProjectOfItsOwn = (folder: string): boolean =>
  ['.git', '.claude/settings.json'].some((name) => diskFiles.kind(path.join(folder, name)));

/** The checkout in which a session started, or undefined for another project. The longest must come first. */
function checkoutAt(start: string, checkouts: readonly string[], { home }: SetupOptions): string | undefined {
  for (const checkout of path.isAbsolute(start) ? checkouts : []) {
    const relative = path.relative(checkout.normalize(), start.normalize());
    if (relative === '') return checkout;
    if (relative.split(path.sep)[0] === '..' || path.isAbsolute(relative)) continue;
    const worktree = OWN_WORKTREE.exec(relative)?.[0];
    if (worktree) return path.join(checkout, worktree);
    const between = ancestorsOf(path.join(checkout, relative)).filter((folder) => folder.length > checkout.length);
    return checkout === home || between.some(isProjectOfItsOwn) ? undefined : checkout;
  }
  return undefined;
}

/** The checkout of a session whose first line is in `start`, and which was filed under `folder`. */
export function checkoutOfSession(
  start: string,
  folder: string | undefined,
  checkouts: readonly string[],
  setup: SetupOptions,
): string | undefined {
  const checkout = checkoutAt(start, checkouts, setup);
  if (checkout || !folder || isNameOf(folder, start)) return checkout;
  // A resumed session's first line can be from after a `cd`. Then only its folder's name says where it began.
  return checkouts.find((candidate) => isNameOf(folder, candidate));
}
