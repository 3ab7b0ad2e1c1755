// What keeps a hook or a setting from working, as far as that shows without a call.
import type { Context } from '../../../engine/types.js';
import { isToolHook } from '../../../setup/hooks.js';
import type { Hook, Setting } from '../../../setup/types.js';
import { type Problem, placeOf } from '../decided-call.js';
import { scriptProblem } from './hook-results.js';
import { anyMatcherProblem } from './hook-selection.js';
import { droppedProblem } from './rules.js';

export function hookProblems(hook: Hook, context: Context): Problem[] {
  const { policy, setup } = context;
  const dropped = policy.dropped.filter(({ lost }) => lost.includes(hook));
  if (dropped.length > 0) return dropped.map(droppedProblem);
  return [isToolHook(hook) ? anyMatcherProblem(hook, context) : undefined, scriptProblem(hook, setup)].filter(
    (problem) => problem !== undefined,
  );
}

function overridden(setting: Setting, context: Context): Problem[] {
  const winner = context.policy.settingInEachScope(setting.key).at(-1);
  // Lists and objects are merged.
  if (!winner || winner.origin.file === setting.origin.file || typeof winner.value === 'object') return [];
  const cause = `The value at ${placeOf(winner, context)} wins over this one.`;
  return [{ id: 'setting-overridden', source: setting, cause, fix: 'Change it there, or remove it there.' }];
}

/** A key that is nowhere to be seen may be in a file that is ignored. */
export function settingProblems(key: string, setting: Setting | undefined, context: Context): Problem[] {
  const dropped = context.policy.dropped.filter(({ entry, extent }) => {
    if (setting && entry.origin.file !== setting.origin.file) return false;
    return extent === 'file' || (entry.kind === 'setting' && entry.key === key);
  });
  return [...dropped.map(droppedProblem), ...(setting ? overridden(setting, context) : [])];
}
