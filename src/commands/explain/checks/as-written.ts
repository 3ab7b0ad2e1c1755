// What keeps a hook or a setting from working, as far as that shows without a call.

import type { HookCache } from '../../../compare/hook-cache.js';
import { TOOL_EVENTS } from '../../../engine/hook-protocol/events.js';
import type { Context } from '../../../engine/types.js';
import type { Hook, Setting } from '../../../setup/types.js';
import { type Problem, placeOf } from '../decided-call.js';
import { scriptProblem } from './hook-results.js';
import { anyMatcherProblem } from './hook-selection.js';
import { sampleProblem, startProblem } from './on-event.js';
import { droppedProblem } from './rules.js';

/** The first thing that stands in a hook's way hides the rest. */
export async function hookProblems(hook: Hook, context: Context, hooks: HookCache): Promise<Problem[]> {
  const dropped = context.policy.dropped.filter(({ lost }) => lost.includes(hook));
  if (dropped.length > 0) return dropped.map(droppedProblem);
  const problem =
    (TOOL_EVENTS.includes(hook.event) ? anyMatcherProblem(hook, context) : undefined) ??
    startProblem(hook, context) ??
    scriptProblem(hook, context.setup) ??
    (await sampleProblem(hook, context, hooks));
  return problem ? [problem] : [];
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
