import type { Setup } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import { asInRule } from '../../support/paths.js';
import { everListed, isListed } from '../../versions/behaviour.js';
import type { Context } from '../types.js';
import { realPath, spellingsOf } from './links.js';
import { hasOddName } from './odd-names.js';

const FIRST_PARTS = new Set(everListed('protected-paths').map((entry) => entry.replace(/\/.*/, '')));

function hasProtectedName(file: string, { behaviour }: Context): boolean {
  const lowerCase = asInRule(file).toLowerCase();
  const listed = (key: string): boolean => isListed(behaviour, 'protected-paths', key);
  const parts = lowerCase.split('/');
  const guards = (part: string, next?: string): boolean =>
    !(part === '.claude' && next === 'worktrees') && [`${part}/`, `${part}/${next}/`, `${part}/${next}`].some(listed);
  return parts.some((part, i) => FIRST_PARTS.has(part) && guards(part, parts[i + 1])) || listed(parts.at(-1) ?? '');
}

export const isProtectedBehindLink = (file: string, context: Context): boolean =>
  !hasProtectedName(file, context) && hasProtectedName(realPath(file, context.setup), context);

const linkedSettings = memoized(
  (setup: Setup) =>
    new Set(
      setup.documents
        .filter(({ scope }) => scope === 'user' || scope === 'project' || scope === 'local')
        .map(({ file }) => realPath(file, setup)),
    ),
);

/** Whether a write to the path prompts whatever allow rules and `acceptEdits` say. */
export function isProtected(file: string, context: Context): boolean {
  const { setup, behaviour } = context;
  if (hasOddName(file, context)) return true;
  if (spellingsOf(file, setup).some((spelling) => hasProtectedName(spelling, context))) return true;
  return linkedSettings(setup).has(realPath(file, setup)) && behaviour.has('linked-settings-are-protected');
}
