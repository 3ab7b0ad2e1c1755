import type { PlatformPath } from 'node:path';
import type { Files } from './files.js';
import path from './paths.js';

/** As Linux's own limit. A path that needs more is a loop, and is taken as it is written. */
const MAX_LINKS = 40;

/** The path with its first link followed, or undefined when it has none. */
function followFirstLink(file: string, paths: PlatformPath, linkTarget: Files['linkTarget']): string | undefined {
  for (let end = file.indexOf(paths.sep, paths.parse(file).root.length); ; end = file.indexOf(paths.sep, end + 1)) {
    const start = end < 0 ? file : file.slice(0, end);
    const target = linkTarget(start);
    if (target !== undefined) return paths.resolve(paths.dirname(start), target, `.${file.slice(start.length)}`);
    if (end < 0) return undefined;
  }
}

/** An absolute path as written, and after each of its links in turn. Its last parts need not exist. */
export function followLinks(file: string, paths: PlatformPath, linkTarget: Files['linkTarget']): string[] {
  const spellings: string[] = [];
  for (let next: string | undefined = file; next !== undefined; next = followFirstLink(next, paths, linkTarget))
    if (spellings.push(next) > MAX_LINKS + 1) return [file];
  return spellings;
}

/** Where an absolute path leads once every link in it is followed. */
export const realPathOf = (file: string, { linkTarget }: Files): string =>
  followLinks(file, path, linkTarget).at(-1) ?? file;
