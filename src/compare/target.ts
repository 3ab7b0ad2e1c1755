// Where an upgrade can safely go.
import { type Detour, type Finding, KINDS, type ReleaseSpan, type Target } from '../model/report.js';
import { RELEASES } from '../versions/releases.js';
import type { Analysis } from './analyse.js';
import { describeCause, OTHER_MANAGED_SETTINGS } from './causes.js';
import type { Comparison } from './comparison.js';
import { exampleOf } from './findings.js';
import { type Shift, shiftsOf } from './shifts.js';
import { type Timeline, turningPoints } from './timeline.js';
import { shiftsOfTrack } from './tracks/track.js';
import { type GradedShift, gradeAll } from './verdict.js';

/** A shift that an upgrade to any release from `first` to `last` would meet. */
interface Span extends Shift {
  readonly first: number;
  readonly last: number;
}

type GradedSpan = Span & GradedShift;

function spansOf(timelines: readonly Timeline<unknown>[], high: number, shiftsUpTo: (last: number) => Shift[]): Span[] {
  const positions = turningPoints(timelines);
  return positions.flatMap((first, i) =>
    shiftsUpTo(first).map((shift) => ({ ...shift, first, last: (positions[i + 1] ?? high + 1) - 1 })),
  );
}

function countingSpans({ comparison, evaluations, tracks }: Analysis): GradedSpan[] {
  const { high } = comparison.range;
  const ofCalls = evaluations.flatMap((evaluation) =>
    evaluation.courses.length === 1 && evaluation.courses[0].timeline.length === 1
      ? []
      : spansOf(
          evaluation.courses.map(({ timeline }) => timeline),
          high,
          (last) => shiftsOf(comparison, evaluation, last),
        ),
  );
  const ofTracks = tracks.flatMap((track) =>
    spansOf([track.timeline], high, (last) => shiftsOfTrack(comparison, track, last)),
  );
  return gradeAll(comparison, [...ofCalls, ...ofTracks]).filter(({ counts }) => counts);
}

const nameOf = (position: number): string => RELEASES[position] as string;

/** The runs of neighbouring releases that the spans cover. */
function merged(spans: readonly Span[]): { first: number; last: number }[] {
  const runs: { first: number; last: number }[] = [];
  for (const { first, last } of spans.toSorted((a, b) => a.first - b.first)) {
    const run = runs.at(-1);
    if (run && first <= run.last + 1) run.last = Math.max(run.last, last);
    else runs.push({ first, last });
  }
  return runs;
}

const worstSpanFirst = (a: GradedSpan, b: GradedSpan): number =>
  Number(!!a.assuming) - Number(!!b.assuming) ||
  Number(b.plausible) - Number(a.plausible) ||
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);

/** The breaks whose cause breaks nothing on `to`: one for each run of releases. */
function detoursOf(comparison: Comparison, spans: readonly GradedSpan[]): Detour[] {
  const lasting = new Set(spans.flatMap(({ cause, last }) => (last === comparison.range.high ? [cause] : [])));
  const passing = spans.filter(({ cause, assuming }) => !assuming && !lasting.has(cause)).sort(worstSpanFirst);
  const detours = new Map<string, Detour>();
  for (const cause of new Set(passing.map((span) => span.cause))) {
    const own = passing.filter((span) => span.cause === cause);
    for (const { first, last } of merged(own)) {
      const worst = own.find((span) => span.first >= first && span.last <= last) as GradedSpan;
      if (detours.has(`${first} ${last}`)) continue;
      const { title, cause: id } = describeCause(cause, worst.position, false);
      const example = exampleOf(comparison, worst);
      detours.set(`${first} ${last}`, {
        first: nameOf(first),
        last: nameOf(last),
        kind: worst.kind,
        cause: id,
        title,
        example,
      });
    }
  }
  return [...detours.values()];
}

/** What the baseline accepts holds no upgrade back. */
function acceptedCauses(findings: readonly Finding[]): Set<string> {
  const causes = new Set(findings.flatMap(({ standing, cause }) => (standing === 'accepted' ? cause : [])));
  for (const { standing, cause } of findings)
    if (standing === 'counts' || standing === 'conditional') causes.delete(cause);
  return causes;
}

export function targetOf(analysis: Analysis, findings: readonly Finding[]): Target {
  const { comparison } = analysis;
  const { low, high } = comparison.range;
  const accepted = acceptedCauses(findings);
  const spans = countingSpans(analysis).filter(({ cause }) => !accepted.has(cause ?? OTHER_MANAGED_SETTINGS));
  const runs = merged(spans);
  const unsafe = runs.map(({ first, last }): ReleaseSpan => ({ first: nameOf(first), last: nameOf(last) }));
  const avoid = detoursOf(comparison, spans);
  const lastRun = runs.at(-1);
  if (!lastRun || lastRun.last < high) return { safe: nameOf(high), unsafe, avoid };
  const [worst] = spans.filter(({ first }) => first === lastRun.first).sort(worstSpanFirst) as [GradedSpan];
  const { cause, release, title } = describeCause(worst.cause, worst.position, false);
  return { safe: nameOf(Math.max(lastRun.first - 1, low)), heldBy: { cause, release, title }, unsafe, avoid };
}
