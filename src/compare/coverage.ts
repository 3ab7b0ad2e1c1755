// What a run checked, and what it could not.
import { shortPath } from '../calls/spelling.js';
import type { Checked, Ignored, Unchecked } from '../model/report.js';
import type { Hook } from '../setup/types.js';
import { setupWarnings } from '../setup/warnings.js';
import { maskSecrets } from '../support/secrets/mask.js';
import { behaviourOf } from '../versions/behaviour.js';
import type { Analysis } from './analyse.js';
import type { Comparison } from './comparison.js';
import type { Evaluation } from './evaluate.js';
import { NOT_NEEDED, OVER_BUDGET } from './hook-cache.js';
import { endsOf } from './moves.js';
import { changesIn } from './range.js';
import { sourceRef } from './sources.js';
import { partlyComparedEvents } from './tracks/index.js';
import { uncomparedSettings } from './tracks/setting-keys.js';

export function checkedOf({ comparison, gathered, history }: Analysis, listsAll = false): Checked {
  const { setup, range, hooks, strict } = comparison;
  const given = gathered.primary.filter(({ origin }) => origin === 'given').length;
  return {
    files: setup.documents.map(({ file }) => shortPath(file, setup.options)),
    rules: setup.rules.length,
    hooks: setup.hooks.length,
    partlyCompared: partlyComparedEvents(setup),
    uncomparedSettings: given > 0 ? [] : uncomparedSettings(comparison),
    strict,
    listsAll,
    changes: changesIn(range).length,
    calls: { generated: gathered.primary.length - given, given, history: history.calls.length },
    historyTotal: history.total,
    historySought: history.searched.length > 0 && history.tooOld === 0,
    skippedLines: history.skippedLines,
    hookMode: hooks.treatment.mode,
    hookRuns: hooks.runs,
    hookBudgetSeconds: hooks.budgetSeconds,
  };
}

/** Why the engine cannot say how a call ends on one of the two releases, if it cannot. */
export function whyUnjudged({ courses, call }: Evaluation): string | undefined {
  const unknown = endsOf(courses[0].timeline).find(({ outcome }) => outcome === 'unknown');
  return unknown && (unknown.detail ?? `${call.tool} is not modelled`);
}

export function uncheckedOf({ comparison, evaluations, refusingHooks }: Analysis): Unchecked[] {
  const counts = new Map<Hook | undefined, Map<string, number>>();
  const count = (reason: string, hook?: Hook, calls = 1): void => {
    const reasons = counts.get(hook) ?? new Map<string, number>();
    counts.set(hook, reasons.set(reason, (reasons.get(reason) ?? 0) + calls));
  };
  for (const [hook, said] of refusingHooks)
    count(`${said}, so the rest was also judged without it`, hook, comparison.hooks.outcomesOf(hook).length);
  for (const evaluation of evaluations) {
    const unknown = evaluation.unknownHooks.size > 0 ? [...evaluation.unknownHooks] : [];
    if (unknown.some(([, reason]) => reason === OVER_BUDGET))
      count(`${OVER_BUDGET} (${comparison.hooks.budgetSeconds} s; see --hook-budget)`);
    else for (const [hook, reason] of unknown) if (reason !== NOT_NEEDED) count(reason, hook);
    const { origin, tool } = evaluation.call;
    // A generated call names a skill that is not here only when the setup has none.
    const reason = origin === 'generated' && tool === 'Skill' ? undefined : whyUnjudged(evaluation);
    if (reason) count(reason);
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

/** A verdict on a setup that no release sees is no all-clear for the setup that the user has in mind. */
export function caveatsOf({ setup, range }: Comparison, ignored: readonly Ignored[]): string[] {
  const hasSettings = setup.documents.some(({ file }) => !file.endsWith('.md'));
  if (!hasSettings && setup.rules.length + setup.hooks.length + setup.mcpServers.size === 0)
    return ['no settings were found'];
  const droppedOn = (release: string): string[] =>
    ignored.flatMap(({ extent, on, source }) => (extent === 'file' && on.includes(release) ? source.file : []));
  const files = new Set(droppedOn(range.from).filter((file) => droppedOn(range.to).includes(file)));
  return files.size > 0 ? [`both releases ignore all of ${[...files].join(' and ')}`] : [];
}

export function warningsOf({ comparison: { setup, hooks, named }, history }: Analysis): string[] {
  const { fallback } = hooks.treatment;
  return [
    fallback,
    ...setupWarnings(setup),
    named.to.origin?.includes('claude-code-action') &&
      setup.options.settings === undefined &&
      'The `settings` and `claude_args` of a workflow are read by the Action alone. Here, pass them as --settings and as flags.',
    ...history.searched.map(({ given, calls, path }) => given && calls === 0 && `--history ${path} holds no call.`),
    history.total === 0 && history.tooOld > 0 && 'Every call in history is older than --since.',
  ].filter((warning) => typeof warning === 'string');
}
