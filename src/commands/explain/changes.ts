import { describeCause, type Movement } from '../../compare/causes.js';
import type { Comparison } from '../../compare/comparison.js';
import { type Move, movesOf, standingMovesOf } from '../../compare/moves.js';
import type { Timeline } from '../../compare/timeline.js';
import type { ExplainedChange } from '../../model/explanation.js';
import { compareReleases, RELEASES } from '../../versions/releases.js';

/** How the steps of one kind of timeline are read. */
export interface TimelineReader<T> {
  label(value: T): string;
  /** `before` and `after` are in the order in which the user meets them. Undefined for a move of no weight. */
  weigh(before: T, after: T, move: Move<T>): Pick<Movement, 'kind' | 'source' | 'call'> | undefined;
}

/** One for each cause in the timelines, oldest first. The title tells what the release did, and the remedy fits the user's way. */
export function changesAlong<T>(
  { range, setup }: Comparison,
  timelines: readonly Timeline<T>[],
  { label, weigh }: TimelineReader<T>,
): ExplainedChange[] {
  const changes = new Map<string, ExplainedChange>();
  const note = (move: Move<T>, revertedAt?: number, takesOver?: true): void => {
    const { position, causes, older, newer } = move;
    const [before, after] = range.downgrade ? [newer, older] : [older, newer];
    const weight = weigh(before, after, move);
    const movement = weight && { ...weight, before: label(before), after: label(after), setup, to: range.to };
    for (const cause of causes.length > 0 ? causes : [undefined]) {
      if (changes.has(`${position} ${cause}`)) continue;
      changes.set(`${position} ${cause}`, {
        ...describeCause(cause, position, false),
        remedy: describeCause(cause, position, range.downgrade, movement).remedy,
        revertedIn: revertedAt === undefined ? undefined : RELEASES[revertedAt],
        takesOver,
      });
    }
  };
  for (const timeline of timelines) {
    const [moves, standing] = [movesOf(timeline), standingMovesOf(timeline)];
    for (const [i, move] of moves.entries()) {
      const undoing = moves.slice(i + 1).find((later) => label(later.newer) === label(move.older));
      const keptBy = timeline[i + 1]?.keptBy;
      note(move, keptBy?.from ?? undoing?.position);
      if (keptBy) note(standing[i] as Move<T>, undoing?.position, true);
    }
  }
  return [...changes.values()].sort((a, b) => compareReleases(a.release, b.release));
}
