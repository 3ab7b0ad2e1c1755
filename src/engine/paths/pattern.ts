import ignore, { type Ignore } from 'ignore';
import type { Setup } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import type { Behaviour } from '../../versions/behaviour.js';
import { MAX_PATH_LENGTH } from './location.js';

const ENDS_IN_ANY_FOLDER = /[^/]\/\*\*\/$/;

/** What the parentheses of a `Read` or `Edit` rule hold, taken apart. */
export interface PathPattern {
  /** The folder that `glob` is relative to. Absent for the working directory. */
  readonly anchor?: string;
  /** In gitignore syntax, without the `!` of a negation. */
  readonly glob: string;
  readonly negated: boolean;
  /** Text, in lower case, that every matching path holds. */
  readonly clue: string;
}

const RECURSIVE = '/**';

function clueOf(glob: string): string {
  const [beforeRange = ''] = glob.split('[', 1);
  return beforeRange
    .toLowerCase()
    .split(/[*?\\/\s]/)
    .reduce((longest, piece) => (piece.length > longest.length ? piece : longest));
}

/** `root` anchors a `/path`. A negation is always relative. */
export function parsePattern(content: string, root: string, setup: Setup): PathPattern {
  const make = (glob: string, anchor?: string): PathPattern => ({
    anchor,
    glob,
    negated: content.startsWith('!'),
    clue: clueOf(glob),
  });
  if (content.startsWith('//')) return make(content.slice(1), '/');
  if (content.startsWith('~/')) return make(content.slice(1), setup.options.home);
  if (content.startsWith('/')) return make(content, root);
  return make(content.replace(/^(!|\.\/)/, ''));
}

const matchersOf = memoized((_: Setup) => new Map<string, Ignore>());

/** Whether gitignore lines cover a relative path or a folder above it. Like releases, it ignores letter case. */
export function covers(lines: readonly string[], relative: string, setup: Setup): boolean {
  if (relative.length > MAX_PATH_LENGTH) return false;
  const matchers = matchersOf(setup);
  const key = lines.join('\n');
  const matcher = matchers.get(key) ?? ignore({ ignorecase: true, allowRelativePaths: true }).add(lines);
  matchers.set(key, matcher);
  return matcher.ignores(relative);
}

/** The gitignore line for a glob. `dir/**` becomes `dir`, which covers the folder itself, and at any depth. */
export function lineOf(glob: string): string {
  const tidy = glob.replace(/\/{2,}/g, '/').replace(/^#/, '\\#');
  // Unlike Git, releases let `dir/**/` cover the files right inside `dir`.
  if (ENDS_IN_ANY_FOLDER.test(tidy)) return tidy.slice(0, -1);
  return tidy.endsWith(RECURSIVE) && tidy !== RECURSIVE ? tidy.slice(0, -RECURSIVE.length) : tidy;
}

interface GlobOptions {
  /** True for an allow rule and a hook's `if`, which releases read more narrowly than deny and ask rules. */
  readonly narrow: boolean;
  readonly setup: Setup;
  readonly behaviour: Behaviour;
}

/** Whether a glob covers a path below its anchor, as one release reads it. */
export function matchesGlob(glob: string, relative: string, { narrow, setup, behaviour }: GlobOptions): boolean {
  const line = lineOf(glob);
  if (!covers([line], relative, setup)) return false;
  if (glob === RECURSIVE) return behaviour.has('whole-anchor-pattern-matches');
  if (glob.includes('//') && !behaviour.has('double-slash-in-pattern-collapses')) return false;
  if (glob.startsWith('#') && (narrow || !behaviour.has('hash-pattern-matches'))) return false;
  const oneFolder = glob.endsWith(RECURSIVE) && !line.includes('/');
  const nested = narrow && oneFolder && !covers([`/${line}`], relative, setup);
  return !(nested && behaviour.has('folder-pattern-is-top-level'));
}
