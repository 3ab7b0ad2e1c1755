import type { Setup } from '../../setup/types.js';
import { followLinks } from '../../support/links.js';
import { cached, memoized } from '../../support/memo.js';
import { MAX_PATH_LENGTH, pathsOf } from './location.js';

/** macOS links these folders into `/private` itself. They are not taken for a user's links. */
const MACOS_LINKS = new Set(['/tmp', '/var', '/etc']);

interface Links {
  readonly spellings: readonly string[];
  /** Whether the last part of the path is a link. */
  readonly isLink: boolean;
}

const linksIn = memoized((setup: Setup): ((file: string) => Links) => {
  const paths = pathsOf(setup);
  const targetOf = (file: string): string | undefined =>
    setup.options.platform === 'darwin' && MACOS_LINKS.has(file) ? undefined : setup.files.linkTarget(file);
  const targetOfShared = cached(targetOf);
  const follow = (file: string): string[] => followLinks(file, paths, targetOfShared);
  const passesLink = cached((folder) => follow(folder).length > 1);
  const exists = cached((folder) => setup.files.kind(folder) !== undefined);
  return cached((file) => {
    const folder = paths.dirname(file);
    const isLink = exists(folder) && targetOf(file) !== undefined;
    return { isLink, spellings: isLink || passesLink(folder) ? follow(file) : [file] };
  });
});

/** An absolute path as written, and after each of its links in turn. */
export const spellingsOf = (file: string, setup: Setup): readonly string[] =>
  file.length > MAX_PATH_LENGTH ? [file] : linksIn(setup)(file).spellings;

export const isLink = (file: string, setup: Setup): boolean =>
  file.length <= MAX_PATH_LENGTH && linksIn(setup)(file).isLink;

/** Where an absolute path leads once every link in it is followed. */
export const realPath = (file: string, setup: Setup): string => spellingsOf(file, setup).at(-1) ?? file;
