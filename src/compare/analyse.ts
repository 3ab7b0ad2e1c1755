import type { Source } from '../setup/types.js';
import type { CheckOptions, Comparison } from './comparison.js';
import { type Evaluation, evaluate, evaluateCalls } from './evaluate.js';
import { type Grouped, groupShifts } from './findings.js';
import type { GatheredCalls, Replay } from './gather-calls.js';
import { sessionTracks, shiftsOfTrack, type Track } from './session-shifts.js';
import { type CheckedCall, shiftsOf } from './shifts.js';

export interface Analysis {
  readonly comparison: Comparison;
  readonly gathered: GatheredCalls;
  readonly history: Replay;
  /** The primary calls, then those from history. */
  readonly evaluations: readonly Evaluation<CheckedCall>[];
  readonly tracks: readonly Track[];
  readonly groups: readonly Grouped[];
}

/** The first generated call that each rule or hook decides, made headless. */
function headlessWitnesses(evaluations: readonly Evaluation<CheckedCall>[]): CheckedCall[] {
  const witnesses = new Map<string, CheckedCall>();
  const ids = new Map<Source, number>();
  for (const { call, courses } of evaluations) {
    if (call.origin !== 'generated' || call.surface !== 'interactive') continue;
    for (const { value } of courses[0].timeline) {
      if (!value.by) continue;
      if (!ids.has(value.by)) ids.set(value.by, ids.size);
      const key = `${ids.get(value.by)} ${call.tool} ${value.outcome}`;
      if (!witnesses.has(key)) witnesses.set(key, call);
    }
  }
  return [...new Set(witnesses.values())].map((call) => ({ ...call, surface: 'print' }));
}

export async function analyse(
  comparison: Comparison,
  gathered: GatheredCalls,
  { elsewhere = false }: Pick<CheckOptions, 'elsewhere'> = {},
): Promise<Analysis> {
  // In this order, so that a long history spends the hooks' time budget last.
  const primary = await evaluateCalls(comparison, gathered.primary);
  const others = await evaluateCalls(
    comparison,
    elsewhere ? [...gathered.elsewhere, ...headlessWitnesses(primary)] : [],
  );
  const early = new Map<CheckedCall, Evaluation<CheckedCall> | undefined>();
  const history = await gathered.history((found) => {
    for (const call of found) early.set(call, evaluate(comparison, call));
  });
  const evaluations = primary.concat(await evaluateCalls(comparison, history.calls, early));

  const callShifts = evaluations.flatMap((evaluation) => shiftsOf(comparison, evaluation));
  const tracks = sessionTracks(comparison);
  // Someone who names the calls is asking about those alone.
  const onlyGiven = gathered.primary.some(({ origin }) => origin === 'given');
  const sessionShifts = tracks
    .flatMap((track) => shiftsOfTrack(comparison, track))
    .filter(({ cause }) => !onlyGiven || callShifts.some((shift) => shift.cause === cause));
  const groups = groupShifts(comparison, [...sessionShifts, ...callShifts]);

  const seen = new Set(groups.map(({ finding }) => finding.cause));
  const unseen = others
    .flatMap((evaluation) => shiftsOf(comparison, evaluation))
    .filter(({ cause }) => cause && !seen.has(cause));
  return {
    comparison,
    gathered,
    history,
    evaluations,
    tracks: onlyGiven ? [] : tracks,
    groups: [...groups, ...groupShifts(comparison, unseen, true)],
  };
}
