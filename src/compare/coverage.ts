// What a run checked, and what it could not.
import { shortPath } from '../calls/spelling.js';
import type { Checked, Ignored, Unchecked } from '../model/report.js';
import { canBlock } from '../setup/hook-scripts.js';
import type { Hook } from '../setup/types.js';
import { maskSecrets } from '../support/secrets/mask.js';
import { behaviourOf } from '../versions/behaviour.js';
import type { Analysis } from './analyse.js';
import type { Comparison } from './comparison.js';
import { type Evaluation, isSameHook } from './evaluate.js';
import { OVER_BUDGET } from './hook-cache.js';
import { endsOf, sidesOf } from './moves.js';
import { changesIn, type Range } from './range.js';
import { sourceRef } from './sources.js';

export function checkedOf({ comparison, gathered, history }: Analysis): Checked {
  const { setup, range, hooks } = comparison;
  const given = gathered.primary.filter(({ origin }) => origin === 'given').length;
  return {
    files: setup.documents.map(({ file }) => shortPath(file, setup.options)),
    rules: setup.rules.length,
    hooks: setup.hooks.length,
    changes: changesIn(range).length,
    calls: { generated: gathered.primary.length - given, given, history: history.calls.length },
    historyTotal: history.total,
    skippedLines: history.skippedLines,
    hookMode: hooks.treatment.mode,
    hookRuns: hooks.runs,
    hookBudgetSeconds: hooks.budgetSeconds,
  };
}

/** The guards that `from` starts for a call and `to` does not, although the call would run or prompt there. */
function hooksLeftOut({ courses }: Evaluation, range: Range): Hook[] {
  const [before, after] = sidesOf(courses[0].timeline, range);
  if (after.outcome === 'deny' || after.outcome === 'unavailable') return [];
  return before.hooks
    .map(({ launch }) => launch.hook)
    .filter((hook) => hook.event === 'PreToolUse' && !after.hooks.some(({ launch }) => isSameHook(launch.hook, hook)))
    .filter(canBlock);
}

export function uncheckedOf({ comparison, evaluations, groups }: Analysis): Unchecked[] {
  const reported = new Set(
    groups.flatMap(({ finding, shifts }) => (finding.counts ? shifts.map(({ source }) => source) : [])),
  );
  const leftOut = `${comparison.range.to} does not run it for them; it objected to none, but may to others like them`;
  const counts = new Map<Hook | undefined, Map<string, number>>();
  const count = (reason: string, hook?: Hook): void => {
    const reasons = counts.get(hook) ?? new Map<string, number>();
    counts.set(hook, reasons.set(reason, (reasons.get(reason) ?? 0) + 1));
  };
  const countHooks = (evaluation: Evaluation): void => {
    const { unknownHooks } = evaluation;
    for (const hook of hooksLeftOut(evaluation, comparison.range))
      if (!reported.has(hook) && !unknownHooks.has(hook)) count(leftOut, hook);
    if ([...unknownHooks.values()].includes(OVER_BUDGET))
      count(`${OVER_BUDGET} (${comparison.hooks.budgetSeconds} s; see --hook-budget)`);
    else for (const [hook, reason] of unknownHooks) count(reason, hook);
  };
  const hasHooks = [comparison.setup, comparison.toSetup].some((setup) => setup?.hooks.length);
  for (const evaluation of evaluations) {
    const { courses, call } = evaluation;
    if (hasHooks) countHooks(evaluation);
    const unknown = endsOf(courses[0].timeline).find(({ outcome }) => outcome === 'unknown');
    if (unknown) count(unknown.detail ?? `${call.tool} is not modelled`);
  }
  return [...counts].flatMap(([hook, reasons]) =>
    [...reasons].map(([reason, calls]) => ({
      reason: maskSecrets(reason),
      calls,
      hook: hook && sourceRef(hook, comparison.setup.options),
    })),
  );
}

export function ignoredOf({ setup, toSetup = setup, range, surface }: Comparison): Ignored[] {
  const ignored = new Map<string, Ignored>();
  for (const [side, release] of [
    [setup, range.from],
    [toSetup, range.to],
  ] as const)
    for (const { entry, extent, reason } of side.policy(behaviourOf(release), surface).dropped) {
      const source = sourceRef(entry, setup.options);
      const key = JSON.stringify([source, extent, reason]);
      const on = [...new Set([...(ignored.get(key)?.on ?? []), release])];
      ignored.set(key, { source, extent, reason: maskSecrets(reason), on });
    }
  return [...ignored.values()].sort((a, b) => Number(b.extent === 'file') - Number(a.extent === 'file'));
}
