// Which findings a release after `to` takes back.
import type { Finding } from '../model/report.js';
import { RELEASES } from '../versions/releases.js';
import type { Comparison } from './comparison.js';
import { type Evaluation, evaluateCalls, labelOf } from './evaluate.js';
import { evaluationsOf, type Grouped } from './findings.js';

/** The position from which a call ends as it did on `from`, up to the newest release. Infinite when it does not. */
function restoredFrom(earlier: Evaluation, onward: Evaluation | undefined): number {
  const step = onward?.courses.length === 1 ? onward.courses[0].timeline.at(-1) : undefined;
  const isRestored = step && labelOf(step.value) === labelOf(earlier.courses[0].timeline[0].value);
  return isRestored ? step.position : Number.POSITIVE_INFINITY;
}

/** Adds `undoneIn` to each counting finding whose calls all end as they did on `from` again, and stay so. */
export async function withUndoing(comparison: Comparison, groups: readonly Grouped[]): Promise<Finding[]> {
  const { range, toSetup } = comparison;
  const newest = RELEASES.length - 1;
  if (range.downgrade || toSetup || range.high === newest) return groups.map(({ finding }) => finding);
  const later = { ...comparison, range: { low: range.high, high: newest } };
  const lastRestored = async (evaluations: readonly Evaluation[]): Promise<number> => {
    const onward = await evaluateCalls(
      later,
      evaluations.map(({ call }) => call),
    );
    return evaluations.reduce((last, earlier, i) => Math.max(last, restoredFrom(earlier, onward[i])), 0);
  };

  const findings: Finding[] = [];
  for (const { finding, shifts } of groups) {
    const evaluations = finding.counts ? evaluationsOf(shifts) : [];
    // Few changes are taken back, and the first call tells.
    const mayBeUndone = evaluations.length > 0 && Number.isFinite(await lastRestored(evaluations.slice(0, 1)));
    const undoneIn = mayBeUndone ? RELEASES[await lastRestored(evaluations)] : undefined;
    findings.push(undoneIn ? { ...finding, undoneIn } : finding);
  }
  return findings;
}
