import type { ChangeId } from '../versions/behaviour.js';
import type { Range } from './range.js';
import { stepAt, type Timeline } from './timeline.js';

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

/** As `movesOf`, with each move laid to the change that still accounts for it at the timeline's end. */
export const standingMovesOf = <T>([first, ...rest]: Timeline<T>): Move<T>[] =>
  movesOf([first, ...rest.map((step) => step.keptBy?.step ?? step)]);

/** The values on the oldest and the newest release. */
export const endsOf = <T>(timeline: Timeline<T>): [T, T] => [timeline[0].value, (timeline.at(-1) ?? timeline[0]).last];

/** The values on `from` and on `to`. */
export function sidesOf<T>(timeline: Timeline<T>, { downgrade }: Range): [T, T] {
  const ends = endsOf(timeline);
  return downgrade ? [ends[1], ends[0]] : ends;
}

/** The part of a timeline between `from` and the release at `position`. */
export function asFarAs<T>(timeline: Timeline<T>, position: number, { downgrade }: Range): Timeline<T> {
  const rest = timeline.slice(1).filter((step) => step.position > position === downgrade);
  if (downgrade) return [stepAt(timeline, position), ...rest];
  return [
    timeline[0],
    ...rest.map((step) => (step.keptBy && step.keptBy.from > position ? { ...step, keptBy: undefined } : step)),
  ];
}

/** Neighbouring releases, as positions. */
export interface Stretch {
  readonly first: number;
  readonly last: number;
}

/** The stretches in which none of the timelines has a step, without the one that `from` is in. */
export function stretchesOf(timelines: readonly Timeline<unknown>[], { low, high, downgrade }: Range): Stretch[] {
  const turns = new Set(
    timelines.flatMap((timeline) =>
      timeline.slice(1).flatMap(({ position, keptBy }) => [position, keptBy?.from ?? position]),
    ),
  );
  const starts = [low, ...[...turns].sort((a, b) => a - b)];
  const stretches = starts.map((first, i) => ({ first, last: (starts[i + 1] ?? high + 1) - 1 }));
  return downgrade ? stretches.slice(0, -1) : stretches.slice(1);
}

/** Moves `start` to `end`, after which the value is what it was before them. */
interface Loop {
  readonly start: number;
  readonly end: number;
  /** The lower, the likelier that the last move only takes back the first. */
  readonly cost: number;
}

function loopsIn<T>(moves: readonly Move<T>[], label: (value: T) => string): Loop[] {
  return moves.flatMap((first, start) => {
    const end = moves.findIndex(({ newer }, i) => i > start && label(newer) === label(first.older));
    const last = moves[end];
    if (!last) return [];
    const isRevert = last.causes.some((cause) => first.causes.includes(cause));
    return { start, end, cost: isRevert ? 0 : last.position - first.position };
  });
}

/**
 * The moves that lead from the first value to the last, without those that were taken back. A guard that is lost,
 * covered for on one release and lost again was lost by the first move.
 */
export function lastingMoves<T>(moves: readonly Move<T>[], label: (value: T) => string): Move<T>[] {
  const real = moves.filter(({ older, newer }) => label(older) !== label(newer));
  const [loop] = real.length > 1 ? loopsIn(real, label).sort((a, b) => a.cost - b.cost) : [];
  return loop ? lastingMoves(real.toSpliced(loop.start, loop.end - loop.start + 1), label) : real;
}
