// Removals that no rule approves.

import { asInRule } from '../../../../support/paths.js';
import { realPath } from '../../../paths/links.js';
import { isWithin, resolveArgument } from '../../../paths/location.js';
import type { Context, Verdict } from '../../../types.js';
import type { Word } from '../../parse/syntax.js';
import { findHazardOf } from '../../programs/hazards.js';
import { nameOf, withoutFolder } from '../../programs/lookup.js';
import { isRecursive } from '../../programs/operands.js';

const ALL_IN_FOLDER = /([\\/]\*)+$/;
const INNER_WILDCARD_OR_CLIMB = /[*?].*\/|(^|\/)\.\.\//;

const MOUNTED_DRIVE = /^\/(mnt(\/[a-z])?|(run\/)?media(\/[^/]+){0,2}|Volumes(\/[^/]+)?)\/[^/]+$/;

function isSystemPath(file: string, { setup }: Context): boolean {
  const path = asInRule(file);
  return path.lastIndexOf('/') === 0 || file === setup.options.home;
}

const isMountedDrive = (text: string, context: Context): boolean =>
  MOUNTED_DRIVE.test(resolveArgument(text, context).replace(/\/\*$/, '')) &&
  context.behaviour.has('removal-of-mounted-drive-prompts');

function isCritical(text: string, context: Context): boolean {
  const { setup, policy, behaviour, cwd } = context;
  const file = resolveArgument(text, context);
  if (isSystemPath(file, context)) return true;
  const contains = (folder: string, inner: readonly string[]): boolean =>
    inner.some((each) => isWithin(realPath(folder, setup), realPath(each, setup), setup));
  const working = [cwd, setup.options.project];
  if (!ALL_IN_FOLDER.test(file))
    return contains(file, working) && behaviour.has('removal-of-working-directory-prompts');
  const folder = resolveArgument(file.replace(ALL_IN_FOLDER, '/'), context);
  const added = policy.additionalDirectories.map(({ value }) => value);
  // Where the pattern leads is only known when the last part is its one wildcard.
  const isUnsettled = text.endsWith('/') || INNER_WILDCARD_OR_CLIMB.test(text);
  if (isUnsettled || isSystemPath(folder, context) || contains(folder, [...working, ...added])) return true;
  return !behaviour.has('emptying-a-folder-is-not-critical');
}

/** The prompt for `rm` or `rmdir` on the root, a system folder, the home folder or the working directory. */
export function judgeRemoval(words: readonly Word[], targets: readonly Word[], context: Context): Verdict | undefined {
  const name = withoutFolder(nameOf(words));
  const flags = words.filter(({ value }) => value.startsWith('-'));
  const critical = targets.find((target) =>
    target.dynamic
      ? findHazardOf(name, 'critical', { words: [...flags, target] }, context.behaviour)
      : isCritical(target.value, context) || (isRecursive(flags) && isMountedDrive(target.value, context)),
  );
  return critical && { outcome: 'ask', step: 'critical-removal', detail: critical.value };
}
