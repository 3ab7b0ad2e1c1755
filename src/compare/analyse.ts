import type { Hook, Source } from '../setup/types.js';
import type { CheckOptions, Comparison } from './comparison.js';
import type { Evaluation } from './evaluate.js';
import { type Grouped, groupShifts } from './findings.js';
import type { GatheredCalls, Replay } from './gather-calls.js';
import { type CheckedCall, shiftsOf } from './shifts.js';
import { SparingEvaluator } from './sparing.js';
import { tracksOf } from './tracks/index.js';
import { shiftsOfTrack, type Track } from './tracks/track.js';

export interface Analysis {
  readonly comparison: Comparison;
  readonly gathered: GatheredCalls;
  readonly history: Replay;
  /** The primary calls, then those from history. */
  readonly evaluations: readonly Evaluation<CheckedCall>[];
  readonly tracks: readonly Track[];
  readonly groups: readonly Grouped[];
  /** The hooks that refuse every call, each with what it says. */
  readonly refusingHooks: ReadonlyMap<Hook, string>;
}

export interface AnalyseOptions extends Pick<CheckOptions, 'elsewhere'> {
  /** Run a hook only where its answer can change the verdict. The outcomes of the other calls are then left open. */
  readonly spareHooks?: boolean;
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
  { elsewhere = false, spareHooks = false }: AnalyseOptions = {},
): Promise<Analysis> {
  const evaluator = new SparingEvaluator(comparison, !spareHooks);
  // In this order, so that what cannot count spends the hooks' time budget last.
  const primary = await evaluator.evaluateAll(gathered.primary);
  const early = new Map<CheckedCall, Evaluation<CheckedCall> | undefined>();
  const history = await gathered.history((found) => {
    for (const call of found) early.set(call, evaluator.attempt(call));
  });
  const given = gathered.primary.filter(({ origin }) => origin === 'given');
  const tracks = await tracksOf(comparison, given.concat(history.calls));
  const evaluations = primary.concat(await evaluator.evaluateAll(history.calls, early));
  const others = elsewhere ? await evaluator.evaluateAll([...gathered.elsewhere, ...headlessWitnesses(primary)]) : [];

  const callShifts = evaluations.flatMap((evaluation) => shiftsOf(comparison, evaluation));
  // Someone who names the calls is asking about those alone.
  const causesOfCalls = new Set(callShifts.map(({ cause }) => cause));
  const trackShifts = tracks
    .flatMap((track) => shiftsOfTrack(comparison, track))
    .filter(({ cause }) => given.length === 0 || causesOfCalls.has(cause));
  const groups = groupShifts(comparison, [...callShifts, ...trackShifts]);

  const seen = new Set(groups.map(({ finding }) => finding.cause));
  const unseen = others
    .flatMap((evaluation) => shiftsOf(comparison, evaluation))
    .filter(({ cause }) => cause && !seen.has(cause));
  return {
    comparison,
    gathered,
    history,
    evaluations,
    tracks: given.length > 0 ? [] : tracks,
    groups: [...groups, ...groupShifts(comparison, unseen, true)],
    refusingHooks: evaluator.refusingHooks,
  };
}
