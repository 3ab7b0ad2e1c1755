// What a patch does to every call, hook and setting, on both releases: a rollout runs both for a while.
import { spellCall } from '../../calls/spelling.js';
import type { Analysis } from '../../compare/analyse.js';
import { type Evaluation, evaluateCalls, labelOf } from '../../compare/evaluate.js';
import { tightening } from '../../compare/kinds.js';
import { type Move, movesOf, sidesOf } from '../../compare/moves.js';
import type { CheckedCall } from '../../compare/shifts.js';
import { tracksOf } from '../../compare/tracks/index.js';
import type { State, Track } from '../../compare/tracks/track.js';
import type { Decision } from '../../engine/types.js';
import type { Effect, FilePatch } from '../../model/fix.js';
import type { Setup } from '../../setup/types.js';
import { publicInput } from '../../support/secrets/mask.js';
import { positionOf } from '../../versions/releases.js';
import { patchedSetup } from './patch.js';
import { patchReaches } from './reach.js';

/** A call's decision under each assumption about a hook that was not run; under '' when none is made. */
type Decisions = ReadonlyMap<string, Decision>;

const decisionsOf = ({ courses }: Evaluation): Decisions =>
  new Map(
    courses.map(({ assuming, timeline }) => [
      assuming ? JSON.stringify([assuming.hook.origin.file, assuming.hook.origin.path, assuming.answer]) : '',
      timeline[0].value,
    ]),
  );

type Pair = readonly [before: Decision, after: Decision];

/** The decisions that differ between two evaluations. */
function differences(a: Decisions, b: Decisions): Pair[] {
  const under = (decisions: Decisions, key: string): Decision => (decisions.get(key) ?? decisions.get('')) as Decision;
  return [...new Set([...a.keys(), ...b.keys()])]
    .map((key): Pair => [under(a, key), under(b, key)])
    .filter(([x, y]) => x.outcome !== y.outcome);
}

export interface TrialResult {
  /** The calls, and the tracks of the analysis, that end on `to` as they did on `from` again. */
  readonly restored: ReadonlySet<CheckedCall | Track>;
  readonly restores: readonly Effect[];
  readonly alsoChanges: readonly Effect[];
  readonly letsThrough: readonly Effect[];
}

/** Several hooks have a track with one subject. */
function identityOf({ subject, timeline }: Track): string {
  const { by } = timeline[0].value;
  return JSON.stringify([subject, by?.kind === 'hook' && [by.origin.file, by.origin.path]]);
}

function stateEffect({ subject, timeline }: Track, release: string): Effect {
  const { older: before, newer: after } = movesOf(timeline).at(-1) as Move<State>;
  return { text: subject, isState: true, release, before: before.label, after: after.label };
}

type Sides = readonly [from: Decisions, to: Decisions];

export class Trial {
  private readonly unpatched = new Map<CheckedCall, Sides>();

  constructor(private readonly analysis: Analysis) {}

  async run(patches: readonly FilePatch[], calls: readonly CheckedCall[]): Promise<TrialResult> {
    const { setup, toSetup, range } = this.analysis.comparison;
    const patched = patchedSetup(setup, patches);
    const patchedOnTo = toSetup ? patchedSetup(toSetup, patches) : patched;
    const reached = calls.filter(
      (call) =>
        patchReaches(call, range.to, toSetup ?? setup, patchedOnTo) || patchReaches(call, range.from, setup, patched),
    );
    const unseen = reached.filter((call) => !this.unpatched.has(call));
    for (const [call, sides] of await this.decide(setup, toSetup ?? setup, unseen)) this.unpatched.set(call, sides);

    const decided = await this.decide(patched, patchedOnTo, reached);
    const restored = new Set<CheckedCall | Track>();
    const restores: Effect[] = [];
    const alsoChanges: Effect[] = [];
    const letsThrough: Effect[] = [];
    const note = (effects: Effect[], call: CheckedCall, release: string, pairs: readonly Pair[]): void => {
      const looser = pairs.find(([before, after]) => !(tightening(before, after) >= 0));
      if (pairs[0]) effects.push(this.effect(call, release, pairs[0]));
      if (looser) letsThrough.push(this.effect(call, release, looser));
    };
    for (const [call, [from, to]] of decided) {
      const [oldFrom, oldTo] = this.unpatched.get(call) as Sides;
      const onTo = differences(oldTo, to);
      if (onTo.length > 0 && differences(oldFrom, to).length === 0) restored.add(call);
      note(restored.has(call) ? restores : alsoChanges, call, range.to, onTo);
      if (range.from !== range.to) note(alsoChanges, call, range.from, differences(oldFrom, from));
    }

    for (const moved of await this.tracksMovedOn(range.to, toSetup ?? setup, patchedOnTo)) {
      const effect = stateEffect(moved, range.to);
      const track = this.analysis.tracks.find((other) => identityOf(other) === identityOf(moved));
      const isRestored = track && sidesOf(track.timeline, range)[0].label === effect.after;
      if (isRestored) restored.add(track);
      (isRestored ? restores : alsoChanges).push(effect);
    }
    if (range.from !== range.to)
      for (const moved of await this.tracksMovedOn(range.from, setup, patched))
        alsoChanges.push(stateEffect(moved, range.from));
    return { restored, restores, alsoChanges, letsThrough };
  }

  /** The tracks of the setup as it is that the patch moves on one release. It is their last step, which has no cause. */
  private async tracksMovedOn(release: string, setup: Setup, patched: Setup): Promise<Track[]> {
    const { comparison, history } = this.analysis;
    const range = { ...comparison.range, high: positionOf(release) };
    const tracks = await tracksOf({ ...comparison, setup, toSetup: patched, range }, history.calls);
    return tracks.filter(({ timeline }) => timeline.at(-1)?.causes.length === 0);
  }

  private async decide(onFrom: Setup, onTo: Setup, calls: readonly CheckedCall[]): Promise<[CheckedCall, Sides][]> {
    const { range, hooks } = this.analysis.comparison;
    const on = async (setup: Setup, release: string): Promise<Decisions[]> => {
      const position = positionOf(release);
      return (await evaluateCalls({ setup, hooks, range: { low: position, high: position } }, calls)).map(decisionsOf);
    };
    const [from, to] = [await on(onFrom, range.from), await on(onTo, range.to)];
    return calls.map((call, i) => [call, [from[i] as Decisions, to[i] as Decisions]]);
  }

  private effect(call: CheckedCall, release: string, [before, after]: Pair): Effect {
    const text = spellCall({ tool: call.tool, input: publicInput(call) }, this.analysis.comparison.setup.options);
    return { text, release, before: labelOf(before), after: labelOf(after) };
  }
}
