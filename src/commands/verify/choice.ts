import { makeCall } from '../../calls/spelling.js';
import type { Comparison } from '../../compare/comparison.js';
import type { Evaluation } from '../../compare/evaluate.js';
import type { GatheredCalls } from '../../compare/gather-calls.js';
import { hasChanged } from '../../compare/reported-call.js';
import type { CheckedCall } from '../../compare/shifts.js';

/** Generated calls are made in the old start mode. These two are not, so that a new one shows. */
export function withStartModeCalls({ setup, surface }: Comparison, gathered: GatheredCalls): GatheredCalls {
  const calls = [
    makeCall('Bash', 'make start-mode', setup.options),
    makeCall('Write', 'start-mode.txt', setup.options),
  ];
  const made = calls.map((call): CheckedCall => ({ ...call, surface, origin: 'generated' }));
  return { ...gathered, primary: [...made, ...gathered.primary] };
}

/** Those that are said to change come first; then generated calls and the most frequent of history, in turn. */
export function chosen(evaluations: readonly Evaluation<CheckedCall>[], most: number): Evaluation<CheckedCall>[] {
  const counts = new Map<string, number>();
  const ranked = evaluations.map((evaluation) => {
    const { origin, mode } = evaluation.call;
    const queue = `${origin} ${hasChanged(evaluation)}`;
    counts.set(queue, (counts.get(queue) ?? 0) + 1);
    // Changed calls take three places for each one of the others, which are there to catch what the engine misses.
    return { evaluation, rank: mode ? (counts.get(queue) as number) * (hasChanged(evaluation) ? 1 : 3) : 0 };
  });
  const kept = new Set(
    ranked
      .toSorted((a, b) => a.rank - b.rank)
      .slice(0, most)
      .map(({ evaluation }) => evaluation),
  );
  return evaluations.filter((evaluation) => kept.has(evaluation) || evaluation.call.origin === 'given');
}
