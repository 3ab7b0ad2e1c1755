import { type Analysis, analyse } from '../../compare/analyse.js';
import { acceptedIn, applyBaseline } from '../../compare/baseline/baseline.js';
import { type CheckOptions, type Machine, modeOnFrom, THIS_MACHINE, withComparison } from '../../compare/comparison.js';
import { checkedOf, ignoredOf, uncheckedOf } from '../../compare/coverage.js';
import type { Evaluation } from '../../compare/evaluate.js';
import { worstFirst } from '../../compare/findings.js';
import { gatherCalls } from '../../compare/gather-calls.js';
import { notesFor } from '../../compare/notes.js';
import { hasChanged, reportedCall } from '../../compare/reported-call.js';
import { targetOf, withUndoing } from '../../compare/target.js';
import type { BaselineEntry, Finding, Report } from '../../model/report.js';
import { isNewerThanData, NEWEST } from '../../versions/releases.js';
import { brokenGuards } from '../explain/broken-guards.js';

const LISTED: Readonly<Record<'all' | 'changed' | 'reverted' | 'none', (evaluation: Evaluation) => boolean>> = {
  all: () => true,
  changed: hasChanged,
  reverted: (evaluation) => hasChanged(evaluation) || evaluation.courses[0].timeline.length > 1,
  none: () => false,
};

function gapsOf({ comparison }: Analysis, findings: readonly Finding[]): string[] {
  const { beyondData } = comparison.range;
  const conditional = findings.filter(({ standing }) => standing === 'conditional');
  return [
    beyondData &&
      `${beyondData} is newer than the data, which ends at ${NEWEST}. \`cc-upgrade-check verify\` asks the real release.`,
    conditional.some(({ conditions }) => conditions) && 'Some changes depend on a hook whose answer is unknown.',
    conditional.some(({ conditions }) => !conditions) && 'Some calls cannot be worked out on one of the two releases.',
  ].filter((gap) => typeof gap === 'string');
}

export function statusOf(findings: readonly Finding[], incomplete: readonly string[]): Report['status'] {
  if (findings.some(({ counts }) => counts)) return 'changed';
  return incomplete.length > 0 ? 'incomplete' : 'unchanged';
}

export async function reportOf(
  analysis: Analysis,
  {
    all,
    list = 'changed',
    accepted = [],
  }: Pick<CheckOptions, 'all' | 'list'> & { readonly accepted?: readonly BaselineEntry[] } = {},
): Promise<Report> {
  const { comparison, evaluations, tracks, groups } = analysis;
  const { setup, range, surface, hooks } = comparison;
  const { findings, stale } = applyBaseline(await withUndoing(comparison, groups), accepted);
  const incomplete = gapsOf(analysis, findings);
  const { fallback } = hooks.treatment;
  return {
    schemaVersion: 1,
    from: range.from,
    to: range.to,
    project: setup.options.project,
    surface,
    mode: modeOnFrom(comparison),
    status: statusOf(findings, incomplete),
    incomplete,
    findings: findings.sort(worstFirst),
    target: range.downgrade || isNewerThanData(range.from) ? undefined : targetOf(comparison, evaluations, tracks),
    calls: evaluations.filter(LISTED[all ? 'all' : list]).map((evaluation) => reportedCall(comparison, evaluation)),
    brokenGuards: brokenGuards(comparison, evaluations),
    ignored: ignoredOf(comparison),
    notes: notesFor(comparison),
    staleBaseline: stale,
    checked: checkedOf(analysis),
    unchecked: uncheckedOf(analysis),
    warnings: [
      fallback ?? [],
      setup.missingPlugins.length > 0
        ? `Enabled but not installed here, so their hooks were not checked: ${setup.missingPlugins.join(', ')}.`
        : [],
    ].flat(),
  };
}

export function checkOn(machine: Machine, options: CheckOptions): Promise<Report> {
  return withComparison(
    options,
    async (comparison) => {
      const accepted = await acceptedIn(comparison.setup.options.project, options.baseline);
      const analysis = await analyse(comparison, await gatherCalls(comparison, options), {
        elsewhere: options.elsewhere ?? true,
      });
      return reportOf(analysis, { ...options, accepted });
    },
    machine,
  );
}

/** The main job: which calls end differently under two releases, why, and what to do. */
export const check = (options: CheckOptions = {}): Promise<Report> => checkOn(THIS_MACHINE, options);
