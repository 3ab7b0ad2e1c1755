import { followLinks } from '../../links.js';
import type { Setup } from '../../setup/types.js';
import { memoized } from '../memo.js';
import { MAX_PATH_LENGTH, pathsOf } from './location.js';

/** macOS links these folders into `/private` itself. They are not taken for a user's links. */
const MACOS_LINKS = new Set(['/tmp', '/var', '/etc']);

const targetsOf = memoized((_: Setup) => new Map<string, string | undefined>());

/** Where a link points, when the last part of the path is one. */
export function linkTarget(file: string, setup: Setup): string | undefined {
  if (setup.options.platform === 'darwin' && MACOS_LINKS.has(file)) return undefined;
  const targets = targetsOf(setup);
  if (!targets.has(file)) targets.set(file, setup.files.linkTarget(file));
  return targets.get(file);
}

const knownSpellings = memoized((_: Setup) => new Map<string, readonly string[]>());

/** An absolute path as written, and after each of its links in turn. */
export function spellingsOf(file: string, setup: Setup): readonly string[] {
  if (file.length > MAX_PATH_LENGTH) return [file];
  const known = knownSpellings(setup).get(file);
  if (known) return known;
  const spellings = followLinks(file, pathsOf(setup), (start) => linkTarget(start, setup));
  knownSpellings(setup).set(file, spellings);
  return spellings;
}

/** Where an absolute path leads once every link in it is followed. */
export const realPath = (file: string, setup: Setup): string => spellingsOf(file, setup).at(-1) ?? file;
