// What would count on each release of a range, and not only on its end.
import { KINDS } from '../model/report.js';
import type { Analysis } from './analyse.js';
import { type Stretch, stretchesOf } from './moves.js';
import { type Shift, shiftsOf } from './shifts.js';
import type { Timeline } from './timeline.js';
import { shiftsOfTrack } from './tracks/track.js';
import { type GradedShift, gradeAll } from './verdict.js';

/** A shift that a move from `from` to any release of the stretch would meet. */
export type BreakSpan = GradedShift & Stretch;

export function countingSpans({ comparison, evaluations, tracks }: Analysis): BreakSpan[] {
  const spansOf = (
    timelines: readonly Timeline<unknown>[],
    shiftsTo: (target: number) => Shift[],
  ): (Shift & Stretch)[] =>
    timelines.some(({ length }) => length > 1)
      ? stretchesOf(timelines, comparison.range).flatMap((stretch) =>
          shiftsTo(stretch.first).map((shift) => ({ ...shift, ...stretch })),
        )
      : [];
  const ofCalls = evaluations.flatMap((evaluation) =>
    spansOf(
      evaluation.courses.map(({ timeline }) => timeline),
      (target) => shiftsOf(comparison, evaluation, target),
    ),
  );
  const ofTracks = tracks.flatMap((track) =>
    spansOf([track.timeline], (target) => shiftsOfTrack(comparison, track, target)),
  );
  return gradeAll(comparison, [...ofCalls, ...ofTracks]).filter(({ counts }) => counts);
}

/** The runs of neighbouring releases that the stretches cover, oldest first. */
export function merged(stretches: readonly Stretch[]): Stretch[] {
  const runs: { first: number; last: number }[] = [];
  for (const { first, last } of stretches.toSorted((a, b) => a.first - b.first)) {
    const run = runs.at(-1);
    if (run && first <= run.last + 1) run.last = Math.max(run.last, last);
    else runs.push({ first, last });
  }
  return runs;
}

export const worstSpanFirst = (a: BreakSpan, b: BreakSpan): number =>
  Number(!!a.assuming) - Number(!!b.assuming) ||
  Number(b.plausible) - Number(a.plausible) ||
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);
