// Evaluates calls for a verdict, running a hook only where its answer can change that verdict.
import { placeKey } from '../calls/generate/seeds.js';
import type { Hook } from '../setup/types.js';
import { memoized } from '../support/memo.js';
import type { Comparison } from './comparison.js';
import { type Evaluation, evaluate, inRounds } from './evaluate.js';
import { NOT_NEEDED } from './hook-cache.js';
import { firstReadOtherwise, losesInput, namesRewrite } from './hook-differences.js';
import { stretchesOf } from './moves.js';
import { findRefusingHooks } from './refusing-hooks.js';
import { type CheckedCall, shiftsOf } from './shifts.js';
import { graded } from './verdict.js';

/**
 * How many calls a hook is given only to see how it words its answers: of those made for it, and of real ones.
 * The first figure holds where the releases read some wording differently, or the hook may rewrite calls.
 */
const SAMPLES = { generated: [20, 6], history: [100, 0] } as const;

type Needs = (hook: Hook) => boolean;

const isMadeFor = (call: CheckedCall, hook: Hook): boolean =>
  call.origin === 'generated' && !!call.madeFor?.includes(placeKey(hook));

export class SparingEvaluator {
  private refusing: ReadonlyMap<Hook, string> = new Map();
  private readonly samples = new Map<Hook, Record<'generated' | 'history', Set<CheckedCall>>>();
  private readonly isWordingAtStake = memoized(
    (hook: Hook): boolean => namesRewrite(hook) || firstReadOtherwise(hook, this.comparison.range) !== undefined,
  );
  /** The hooks that were seen to rewrite a call, or to answer in a way that the releases read differently. */
  private readonly unpredictable = new Set<Hook>();

  /** With `runsAll`, no hook is spared. */
  constructor(
    private readonly comparison: Comparison,
    private readonly runsAll: boolean,
  ) {}

  /** The hooks that refuse every call, each with what it says. */
  get refusingHooks(): ReadonlyMap<Hook, string> {
    return this.refusing;
  }

  /** `known` holds evaluations that needed no hook. */
  async evaluateAll(
    calls: readonly CheckedCall[],
    known?: ReadonlyMap<CheckedCall, Evaluation<CheckedCall> | undefined>,
  ): Promise<Evaluation<CheckedCall>[]> {
    const evaluations = await inRounds(this.comparison.hooks, calls, (call) => known?.get(call) ?? this.attempt(call));
    return (await this.learnsMore()) ? this.evaluateAll(calls, known) : evaluations;
  }

  /** Undefined while a hook has yet to run. One that the call was made for goes first: its refusal settles the rest. */
  attempt(call: CheckedCall): Evaluation<CheckedCall> | undefined {
    const isSampled: Needs = (hook) => this.unpredictable.has(hook) || this.isSample(call, hook);
    const isOwn: Needs = (hook) => isMadeFor(call, hook) || isSampled(hook);
    const stages: Needs[] = this.runsAll || call.origin === 'given' ? [] : [isSampled, isOwn];
    let evaluation: Evaluation<CheckedCall> | undefined;
    for (const isNeeded of [...stages, () => true]) {
      if (evaluation && !sparedHooks(evaluation).some(isNeeded)) continue;
      evaluation = evaluate(this.comparison, call, { isNeeded, refusing: this.refusing });
      if (!evaluation || sparedHooks(evaluation).length === 0 || !this.couldCount(evaluation)) break;
    }
    return evaluation && (stages.length > 0 ? withoutIdleCourses(evaluation) : evaluation);
  }

  private isSample(call: CheckedCall, hook: Hook): boolean {
    if (call.origin === 'given' || (call.origin === 'generated' && !(call.plain && isMadeFor(call, hook))))
      return false;
    const samples = this.samples.get(hook) ?? { generated: new Set(), history: new Set() };
    this.samples.set(hook, samples);
    const taken = samples[call.origin];
    if (taken.size < SAMPLES[call.origin][this.isWordingAtStake(hook) ? 0 : 1]) taken.add(call);
    return taken.has(call);
  }

  /** On any release of the range, since the safe target is one of them. */
  private couldCount(evaluation: Evaluation<CheckedCall>): boolean {
    const { comparison } = this;
    // What a hook makes of a field that is only added shows in its sample.
    if (evaluation.sentDifferently?.some(({ sent }) => losesInput(sent, comparison.range))) return true;
    const timelines = evaluation.courses.map(({ timeline }) => timeline);
    return stretchesOf(timelines, comparison.range).some(({ first }) =>
      shiftsOf(comparison, evaluation, first).some((shift) => graded(comparison, shift, true).counts),
    );
  }

  /** Whether the runs so far show something of a hook that its other calls must be evaluated again for. */
  private async learnsMore(): Promise<boolean> {
    const { setup, toSetup, hooks, range } = this.comparison;
    if (hooks.runs === 0) return false;
    const before = this.unpredictable.size + this.refusing.size;
    for (const hook of [...setup.hooks, ...(toSetup?.hooks ?? [])]) {
      const results = hooks.outcomesOf(hook).filter((outcome) => outcome.kind !== 'unknown' && !outcome.noAnswer);
      const exits = results.filter((outcome) => outcome.kind === 'exited');
      const rewrites = exits.some(({ stdout }) => stdout.includes('"updatedInput"'));
      if (rewrites || firstReadOtherwise(hook, range, exits) !== undefined) this.unpredictable.add(hook);
    }
    this.refusing = new Map([...this.refusing, ...(await findRefusingHooks(this.comparison))]);
    return this.unpredictable.size + this.refusing.size > before;
  }
}

const sparedHooks = ({ unknownHooks }: Evaluation): Hook[] =>
  unknownHooks.size === 0 ? [] : [...unknownHooks].flatMap(([hook, reason]) => (reason === NOT_NEEDED ? hook : []));

/** A call that no answer moves is in no report, and its courses would only fill the memory. */
function withoutIdleCourses(evaluation: Evaluation<CheckedCall>): Evaluation<CheckedCall> {
  const { courses } = evaluation;
  const isIdle = courses.length > 1 && courses.every(({ timeline }) => timeline.length === 1);
  return isIdle ? { ...evaluation, courses: [courses[0]] } : evaluation;
}
