import type { ChangeId } from '../versions/behaviour.js';
import type { Range } from './range.js';
import type { Timeline } from './timeline.js';

/** A step of a timeline, with what held on the release before it. */
export interface Move<T> {
  readonly position: number;
  readonly causes: readonly ChangeId[];
  readonly older: T;
  readonly newer: T;
}

export const movesOf = <T>(timeline: Timeline<T>): Move<T>[] =>
  timeline.slice(1).map(({ position, causes, value }, i) => ({
    position,
    causes,
    older: (timeline[i] ?? timeline[0]).last,
    newer: value,
  }));

/** The values on the oldest and the newest release. */
export const endsOf = <T>(timeline: Timeline<T>): [T, T] => [timeline[0].value, (timeline.at(-1) ?? timeline[0]).last];

/** The values on `from` and on `to`. */
export function sidesOf<T>(timeline: Timeline<T>, { downgrade }: Range): [T, T] {
  const ends = endsOf(timeline);
  return downgrade ? [ends[1], ends[0]] : ends;
}

/** The moves that lead from the first value to the last, without those that were taken back. */
export function lastingMoves<T>(moves: readonly Move<T>[], label: (value: T) => string): Move<T>[] {
  const lasting: Move<T>[] = [];
  for (const move of moves) {
    if (label(move.older) === label(move.newer)) continue;
    const returnsTo = lasting.findIndex(({ older }) => label(older) === label(move.newer));
    if (returnsTo < 0) lasting.push(move);
    else lasting.length = returnsTo;
  }
  return lasting;
}
