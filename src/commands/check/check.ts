import { type Analysis, analyse } from '../../compare/analyse.js';
import type { Acceptance } from '../../compare/baseline/acceptance.js';
import { acceptedIn, applyBaseline } from '../../compare/baseline/baseline.js';
import { type CheckOptions, type Machine, modeOnFrom, THIS_MACHINE, withComparison } from '../../compare/comparison.js';
import { caveatsOf, checkedOf, ignoredOf, uncheckedOf, warningsOf } from '../../compare/coverage.js';
import type { Evaluation } from '../../compare/evaluate.js';
import { gapsOf } from '../../compare/gaps.js';
import { gatherCalls } from '../../compare/gather-calls.js';
import { notesFor } from '../../compare/notes.js';
import { ranked } from '../../compare/ranking.js';
import { hasChanged, reportedCall } from '../../compare/reported-call.js';
import { targetOf } from '../../compare/target.js';
import { withUndoing } from '../../compare/undoing.js';
import { validOptions } from '../../compare/valid-options.js';
import type { Finding, Report } from '../../model/report.js';
import { isNewerThanData } from '../../versions/releases.js';
import { brokenGuards } from '../explain/broken-guards.js';

const LISTED: Readonly<Record<'all' | 'changed' | 'reverted' | 'none', (evaluation: Evaluation) => boolean>> = {
  all: () => true,
  changed: hasChanged,
  reverted: (evaluation) => hasChanged(evaluation) || evaluation.courses[0].timeline.length > 1,
  none: () => false,
};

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
  }: Pick<CheckOptions, 'all' | 'list'> & { readonly accepted?: readonly Acceptance[] } = {},
): Promise<Report> {
  const { comparison, evaluations, groups } = analysis;
  const { setup, range, surface, named } = comparison;
  const { findings: found, stale } = applyBaseline(await withUndoing(comparison, groups), accepted, analysis);
  const findings = ranked(found);
  const incomplete = gapsOf(analysis, findings);
  const ignored = ignoredOf(comparison);
  return {
    schemaVersion: 1,
    from: range.from,
    to: range.to,
    origins: { from: named.from.origin, to: named.to.origin },
    looksBack: named.looksBack,
    noPinMoved: named.noPinMoved,
    project: setup.options.project,
    surface,
    mode: modeOnFrom(comparison),
    status: statusOf(findings, incomplete),
    incomplete,
    caveats: caveatsOf(comparison, ignored),
    findings,
    target: range.downgrade || isNewerThanData(range.from) ? undefined : targetOf(analysis, findings),
    calls: evaluations.filter(LISTED[all ? 'all' : list]).map((evaluation) => reportedCall(comparison, evaluation)),
    brokenGuards: brokenGuards(comparison, evaluations),
    ignored,
    notes: notesFor(comparison),
    staleBaseline: stale,
    checked: checkedOf(analysis, all),
    unchecked: uncheckedOf(analysis),
    warnings: warningsOf(analysis),
  };
}

export async function checkOn(machine: Machine, given: CheckOptions): Promise<Report> {
  const options = validOptions(given);
  const { elsewhere = options.strict, all, baseline } = options;
  return withComparison(
    options,
    async (comparison) => {
      const accepted = await acceptedIn(comparison.setup.options.project, baseline);
      const analysis = await analyse(comparison, await gatherCalls(comparison, options), {
        elsewhere,
        spareHooks: !all,
      });
      return reportOf(analysis, { ...options, accepted });
    },
    machine,
  );
}

/** The main job: what breaks between two releases, why, and what to do. */
export const check = (options: CheckOptions = {}): Promise<Report> => checkOn(THIS_MACHINE, options);
