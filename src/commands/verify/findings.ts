// Findings for the changes that the releases showed and the engine did not predict.

import type { Comparison } from '../../compare/comparison.js';
import { labelOf } from '../../compare/evaluate.js';
import { groupShifts } from '../../compare/findings.js';
import { kindOf } from '../../compare/kinds.js';
import type { Shift } from '../../compare/shifts.js';
import type { Decision } from '../../engine/types.js';
import type { Finding } from '../../model/report.js';
import { groupBy } from '../../support/groups.js';
import type { Side, Trial } from './trial.js';

const OBSERVED = 'observed';

const asObserved = ({ predicted, observed }: Side): Decision => ({ ...predicted, outcome: observed.outcome });

function shiftOf({ range }: Comparison, { evaluation, from, to }: Trial): Shift {
  const source = from.predicted.by ?? to.predicted.by;
  return {
    subject: evaluation,
    position: range.high,
    kind: kindOf(evaluation.call.tool, asObserved(from), asObserved(to)),
    before: labelOf(from.observed),
    after: labelOf(to.observed),
    source,
    own: evaluation.call.origin !== 'generated' || source !== undefined,
  };
}

function findingsOf(
  comparison: Comparison,
  shifts: readonly Shift[],
  wording: Pick<Finding, 'title' | 'remedy'>,
  release?: string,
): Finding[] {
  const { from, to, downgrade } = comparison.range;
  return groupShifts(comparison, shifts).map(({ finding }) => ({
    ...finding,
    ...wording,
    id: finding.id.replace(finding.cause, OBSERVED),
    cause: OBSERVED,
    release: release ?? (downgrade ? from : to),
    explanation: `This was seen by running ${from} and ${to}. No known change accounts for it.`,
  }));
}

/** `releaseOf` gives the release on which a call was seen to move, where that was searched for. */
export function observedFindings(
  comparison: Comparison,
  trials: readonly Trial[],
  releaseOf: (trial: Trial) => string | undefined,
): Finding[] {
  return [...groupBy(trials, releaseOf)].flatMap(([release, own]) => {
    const shifts = own.map((trial) => shiftOf(comparison, trial));
    const remedy = release
      ? `Stay before ${release}, or write a rule that gives the outcome you want and verify again.`
      : '`verify --bisect` finds the release that brought it. Until then, write a rule that gives the outcome you want.';
    return findingsOf(comparison, shifts, { title: 'The real releases end these calls differently', remedy }, release);
  });
}

export const observedSettingFindings = (comparison: Comparison, shifts: readonly Shift[]): Finding[] =>
  findingsOf(comparison, shifts, {
    title: 'The real releases read this setting differently',
    remedy: `Try it in your user settings or your shell, or stay on ${comparison.range.from}.`,
  });

export const observedHookFindings = (comparison: Comparison, shifts: readonly Shift[]): Finding[] =>
  findingsOf(comparison, shifts, {
    title: 'The real releases treat this hook differently',
    remedy: `Have the hook work on both releases, or stay on ${comparison.range.from}.`,
  });
