import type { Comparison } from '../../compare/comparison.js';
import { type Evaluation, labelOf } from '../../compare/evaluate.js';
import type { CheckedCall } from '../../compare/shifts.js';
import type { PlacedCall } from '../../engine/types.js';
import type { HookMode } from '../../model/hook-mode.js';
import { bisect, type Step } from '../../real-releases/bisect.js';
import { type Ask, createOracle } from '../../real-releases/observe.js';
import type { ReleaseCache } from '../../real-releases/releases/cache.js';
import { LIMIT_MS } from '../../real-releases/stage.js';
import type { Observation } from '../../real-releases/types.js';
import type { Setup } from '../../setup/types.js';
import { compareReleases, isNewerThanData, NEWEST, RELEASES, releaseAt } from '../../versions/releases.js';
import { type Trial, trialOf } from './trial.js';
import { userWorld, type WorldOptions } from './user-world.js';

export interface ExaminerOptions {
  readonly hooks?: HookMode;
  /** How long a release may take to start, or over one call. */
  readonly timeoutSeconds?: number;
  /** Told of downloads and of the calls asked so far. */
  readonly onStatus?: (message: string) => void;
}

export const worldOptions = ({ hooks, timeoutSeconds }: ExaminerOptions): WorldOptions => ({
  runHooks: hooks !== 'assume',
  limitMs: timeoutSeconds ? timeoutSeconds * 1000 : LIMIT_MS,
});

/** Puts a comparison's calls to real releases, under the user's setup. */
export class Examiner {
  private constructor(
    private readonly comparison: Comparison,
    private readonly cache: ReleaseCache,
    private readonly ask: { readonly from: Ask; readonly to: Ask },
    /** Each distinct way in which a release hung, crashed or did not start. */
    readonly failures: readonly string[],
  ) {}

  /** Refuses before anything is downloaded or run when this machine cannot contain a release. */
  static async open(comparison: Comparison, cache: ReleaseCache, options: ExaminerOptions): Promise<Examiner> {
    const { setup, toSetup, range } = comparison;
    const failures: string[] = [];
    const progress = new Map<string, string>();
    const oracleFor = async (side: Setup): Promise<Ask> =>
      createOracle(await userWorld(side, worldOptions(options)), cache, {
        onProgress(version, done, total) {
          if (done < total) progress.set(version, `${version} (${done} of ${total} calls)`);
          else progress.delete(version);
          if (progress.size > 0) options.onStatus?.(`Asking ${[...progress.values()].join(' and ')}`);
        },
        onFailure(version, failure) {
          const message = `Claude Code ${version} ${failure}`;
          if (!failures.includes(message)) failures.push(message);
        },
      });
    const from = await oracleFor(setup);
    const to = toSetup ? await oracleFor(toSetup) : from;
    for (const version of [range.from, range.to]) await cache.get(version);
    return new Examiner(comparison, cache, { from, to }, failures);
  }

  async try(evaluations: readonly Evaluation<CheckedCall>[]): Promise<Trial[]> {
    const { range } = this.comparison;
    const calls = evaluations.map(({ call }) => call);
    const [from, to] = await Promise.all([this.ask.from(range.from, calls), this.ask.to(range.to, calls)]);
    return evaluations.map((evaluation, i) =>
      trialOf(this.comparison, evaluation, from[i] as Observation, to[i] as Observation),
    );
  }

  /** The releases on which each call moves, oldest first. The engine's guesses are tried first, to save downloads. */
  async stepsOf(trials: readonly Trial[]): Promise<Map<Trial, Step[]>> {
    if (trials.length === 0) return new Map();
    const { range } = this.comparison;
    const [low, high] = [range.from, range.to].sort(compareReleases) as [string, string];
    const newer = isNewerThanData(high) ? await this.cache.newerThan(NEWEST) : [];
    const between = [...RELEASES, ...newer].filter(
      (each) => compareReleases(low, each) < 0 && compareReleases(each, high) < 0,
    );
    const guesses = trials.flatMap(({ evaluation }) => evaluation.courses[0].timeline.slice(1));
    const suspects = new Set([...guesses.map(({ position }) => releaseAt(position)), ...newer.slice(0, 1)]);
    const calls = trials.map(({ evaluation }) => evaluation.call);
    const steps = await bisect({ ask: this.ask.from, label: labelOf, suspects }, [low, ...between, high], calls);
    const stepsFor = (call: PlacedCall): Step[] =>
      steps.filter((step) => step.call === call).sort((a, b) => compareReleases(a.release, b.release));
    return new Map(trials.map((trial) => [trial, stepsFor(trial.evaluation.call)]));
  }
}
