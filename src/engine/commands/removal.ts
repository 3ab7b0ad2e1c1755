// Removals that no rule approves.
import { asInRule } from '../../support/paths.js';
import { realPath } from '../paths/links.js';
import { isWithin, resolveArgument } from '../paths/location.js';
import type { Context, Verdict } from '../types.js';
import { isRecursive } from './operands.js';
import type { Word } from './types.js';

const VARIABLE = String.raw`\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*\})`;
const POSITIONAL = String.raw`\$(?:[\d@*]|\{\d+\})`;
/** What follows a variable in a path that is the root, or all that is in it, when the variable is empty. */
const ROOT_IF_EMPTY = String.raw`\/(?:$|[*$/])`;
const UNDER_VARIABLE = new RegExp(`^${VARIABLE}${ROOT_IF_EMPTY}`);
const UNDER_POSITIONAL = new RegExp(`^${POSITIONAL}${ROOT_IF_EMPTY}`);
const SYSTEM_FOLDER = new RegExp(`^${VARIABLE}/(bin|boot|dev|etc|home|lib|mnt|opt|root|sbin|srv|tmp|usr|var)/?\\*?$`);
const MOUNTED_DRIVE = /^\/(mnt(\/[a-z])?|(run\/)?media(\/[^/]+){0,2}|Volumes(\/[^/]+)?)\/[^/]+$/;

function isCriticalWhenEmpty({ value }: Word, recursive: boolean, { behaviour }: Context): boolean {
  if (UNDER_VARIABLE.test(value)) return behaviour.has('removal-under-variable-prompts');
  if (/^\$(PWD|\{PWD\})\/?$/.test(value) && behaviour.has('removal-of-pwd-prompts')) return true;
  if (UNDER_POSITIONAL.test(value)) return behaviour.has('removal-under-parameter-prompts');
  const isSubstitution = recursive && /^(\$\([^)]*\)|`[^`]*`)\/?\*?$/.test(value);
  return (isSubstitution || SYSTEM_FOLDER.test(value)) && behaviour.has('removal-of-computed-path-prompts');
}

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
  const holds = (folder: string, inner: readonly string[]): boolean =>
    inner.some((each) => isWithin(realPath(folder, setup), realPath(each, setup), setup));
  const working = [cwd, setup.options.project];
  if (!/[\\/]\*$/.test(file)) return holds(file, working) && behaviour.has('removal-of-working-directory-prompts');
  const folder = resolveArgument(file.replace(/([\\/]\*)+$/, '/'), context);
  const added = policy.additionalDirectories.map(({ value }) => value);
  // Where the pattern leads is only known when the last part is its one wildcard.
  const isUnsettled = text.endsWith('/') || /[*?].*\/|(^|\/)\.\.\//.test(text);
  if (isUnsettled || isSystemPath(folder, context) || holds(folder, [...working, ...added])) return true;
  return !behaviour.has('emptying-a-folder-is-not-critical');
}

/** An objection to `rm` or `rmdir` on the root, a system folder, the home folder or the working directory. */
export function judgeRemoval(words: readonly Word[], targets: readonly Word[], context: Context): Verdict | undefined {
  const recursive = isRecursive(words);
  const critical = targets.find((target) =>
    target.dynamic
      ? isCriticalWhenEmpty(target, recursive, context)
      : isCritical(target.value, context) || (recursive && isMountedDrive(target.value, context)),
  );
  return critical && { outcome: 'ask', step: 'critical-removal', detail: critical.value };
}
