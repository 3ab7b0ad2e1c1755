// Where an upgrade can safely go, and which findings a later release takes back.
import type { Decision } from '../engine/types.js';
import type { Detour, Finding, Kind, Target } from '../model/report.js';
import { RELEASES } from '../versions/releases.js';
import { describeCause } from './causes.js';
import type { Comparison } from './comparison.js';
import { type Evaluation, evaluateCalls, labelOf } from './evaluate.js';
import { evaluationsOf, exampleOf, type Grouped } from './findings.js';
import { kindOf } from './kinds.js';
import { lastingMoves, type Move, movesOf } from './moves.js';
import { type State, sourceOfMove, type Track } from './session-shifts.js';
import { blame, type CheckedCall, type Shift } from './shifts.js';
import { stepAt, type Timeline } from './timeline.js';

/** Releases on which something of the user's own differs from `from`. */
interface Span extends Pick<Shift, 'subject' | 'cause' | 'kind' | 'before' | 'after'> {
  readonly first: number;
  readonly last: number;
  /** Whether a later release in the range takes it back. */
  readonly passing: boolean;
}

interface Reading<T> {
  label(value: T): string;
  kind(before: T, after: T): Kind;
  isOwn(move: Move<T>): boolean;
}

function spansOf<T>(
  subject: Shift['subject'],
  timeline: Timeline<T>,
  high: number,
  { label, kind, isOwn }: Reading<T>,
): Span[] {
  const start = timeline[0].value;
  const moves = movesOf(timeline);
  const lasting = lastingMoves(moves, label);
  let own = false;
  return moves.flatMap((move, i) => {
    const [before, after] = [label(start), label(move.newer)];
    own = after !== before && (own || isOwn(move));
    if (!own) return [];
    const last = (moves[i + 1]?.position ?? high + 1) - 1;
    const passing = !lasting.some(({ newer }) => label(newer) === after);
    return {
      subject,
      cause: move.causes[0],
      kind: kind(start, move.newer),
      before,
      after,
      first: move.position,
      last,
      passing,
    };
  });
}

/** Fewer prompts, or a difference in reporting, is no reason to avoid a release. */
const HARMS: readonly Kind[] = ['guard-lost', 'newly-blocked', 'newly-prompts'];

function detoursOf(comparison: Comparison, spans: readonly Span[]): Detour[] {
  const worst = new Map<string, Span>();
  const harmful = spans.filter(({ passing, kind, first, last }) => passing && HARMS.includes(kind) && first <= last);
  for (const span of harmful.sort((a, b) => HARMS.indexOf(a.kind) - HARMS.indexOf(b.kind) || a.first - b.first)) {
    const key = `${span.first} ${span.last}`;
    if (!worst.has(key)) worst.set(key, span);
  }
  return [...worst.values()].map((span) => {
    const { cause, title, release } = describeCause(span.cause, span.first, false);
    return {
      first: release,
      last: RELEASES[span.last] as string,
      kind: span.kind,
      cause,
      title,
      example: exampleOf(comparison, span),
    };
  });
}

export function targetOf(
  comparison: Comparison,
  evaluations: readonly Evaluation<CheckedCall>[],
  tracks: readonly Track[],
): Target {
  const { low, high } = comparison.range;
  const differing = new Uint8Array(high + 1);
  const certain: Span[] = [];
  const take = (spans: readonly Span[], isCertain: boolean): void => {
    for (const { first, last } of spans) differing.fill(1, first, last + 1);
    if (isCertain) certain.push(...spans);
  };
  for (const evaluation of evaluations)
    for (const { timeline } of evaluation.courses) {
      if (timeline.length === 1) continue;
      const { call } = evaluation;
      const reading: Reading<Decision> = {
        label: labelOf,
        kind: (before, after) => kindOf(call.tool, before, after),
        isOwn: (move) => blame(comparison, call, move).own,
      };
      take(spansOf(evaluation, timeline, high, reading), evaluation.courses.length === 1);
    }
  for (const { subject, timeline, kind } of tracks) {
    const reading: Reading<State> = {
      label: ({ label }) => label,
      kind: (before, after) => kind(before.label, after.label),
      isOwn: (move) => sourceOfMove(comparison, move) !== undefined,
    };
    take(spansOf(subject, timeline, high, reading), true);
  }
  return { safe: RELEASES[Math.max(differing.lastIndexOf(0), low)] as string, avoid: detoursOf(comparison, certain) };
}

/** Adds `undoneIn` to each counting finding whose calls all end as they did on `from` again after `to`. */
export async function withUndoing(comparison: Comparison, groups: readonly Grouped[]): Promise<Finding[]> {
  const { range, toSetup } = comparison;
  const newest = RELEASES.length - 1;
  if (range.downgrade || toSetup || range.high === newest) return groups.map(({ finding }) => finding);
  const earlier = evaluationsOf(groups.flatMap(({ finding, shifts }) => (finding.counts ? shifts : [])));
  const onward = await evaluateCalls(
    { ...comparison, range: { low: range.high, high: newest } },
    earlier.map(({ call }) => call),
  );
  const later = new Map(onward.map(({ call, courses }) => [call, courses]));

  return groups.map(({ finding, shifts }) => {
    const evaluations = finding.counts ? evaluationsOf(shifts) : [];
    const isRestored = (position: number): boolean =>
      evaluations.every(({ call, courses }) =>
        later
          .get(call)
          ?.every(
            ({ timeline }) => labelOf(stepAt(timeline, position).value) === labelOf(courses[0].timeline[0].value),
          ),
      );
    const candidates = new Set(
      evaluations.flatMap(({ call }) => later.get(call)?.[0].timeline.map(({ position }) => position) ?? []),
    );
    const undone = [...candidates].sort((a, b) => a - b).find(isRestored);
    return undone === undefined ? finding : { ...finding, undoneIn: RELEASES[undone] };
  });
}
