import { decide } from '../engine/decide.js';
import type { Decision, HookResult, HookResults, PlacedCall } from '../engine/types.js';
import type { Outcome } from '../model/decision.js';
import type { Hook, Setup } from '../setup/types.js';
import { type Assumption, possibleAnswers, SILENCE } from './assumptions.js';
import type { Comparison } from './comparison.js';
import type { Range } from './range.js';
import { type Question, stepAt, type Timeline, timelineOf } from './timeline.js';

/** One way a call can go over the range. */
export interface Course {
  /** What one hook that was not run is taken to answer. The others that were not run say nothing. */
  readonly assuming?: Assumption;
  readonly timeline: Timeline<Decision>;
}

export interface Evaluation<C extends PlacedCall = PlacedCall> {
  readonly call: C;
  /** Just one when every hook's answer is known. In the first, the hooks that were not run say nothing. */
  readonly courses: readonly [Course, ...Course[]];
  /** The hooks whose answer is unknown, with the reason. */
  readonly unknownHooks: ReadonlyMap<Hook, string>;
}

/** An outcome as it is compared and recorded. `deny-unreported` is a `deny` that `permission_denials` leaves out. */
export type Label = Outcome | 'deny-unreported';

/** What must differ for a call to count as changed. */
export const labelOf = ({ outcome, reported }: Pick<Decision, 'outcome' | 'reported'>): Label =>
  outcome === 'deny' && reported === false ? 'deny-unreported' : outcome;

const NO_HOOKS: ReadonlyMap<Hook, string> = new Map();

/** What a call is evaluated under. */
export type Subject = Pick<Comparison, 'setup' | 'toSetup' | 'hooks'> & { readonly range: Pick<Range, 'low' | 'high'> };

/** Other managed settings on `to` add a last step that has no causes. */
export function timelineUnder<T>(
  { setup, toSetup, range }: Subject,
  question: (setup: Setup) => Question<T>,
): Timeline<T> {
  const timeline = timelineOf(question(setup), range.low, range.high);
  if (!toSetup) return timeline;
  const { label } = question(setup);
  const [switched] = timelineOf(question(toSetup), range.high, range.high);
  return label(switched.value) === label(stepAt(timeline, range.high).value) ? timeline : [...timeline, switched];
}

/** The two setups of one comparison each have their own object for a hook. */
export const isSameHook = (a: Hook, b: Hook): boolean =>
  a === b || (a.origin.file === b.origin.file && a.origin.path.join() === b.origin.path.join());

/** Undefined while one of the call's hooks has yet to run. */
export function evaluate<C extends PlacedCall>(subject: Subject, call: C): Evaluation<C> | undefined {
  const unknownHooks = new Map<Hook, string>();
  let waiting = false;
  const timelineIf = (assumed?: Hook, result: HookResult = SILENCE): Timeline<Decision> => {
    const results: HookResults = (launch) => {
      const outcome = subject.hooks.lookup(launch);
      if (outcome && outcome.kind !== 'unknown') return outcome;
      if (outcome) unknownHooks.set(launch.hook, outcome.reason);
      else waiting = true;
      return assumed && isSameHook(launch.hook, assumed) ? result : SILENCE;
    };
    return timelineUnder<Decision>(subject, (setup) => ({
      ask: (behaviour) => decide(setup, call, behaviour, results),
      label: labelOf,
    }));
  };

  const courses: [Course, ...Course[]] = [{ timeline: timelineIf() }];
  if (waiting) return undefined;
  for (const hook of unknownHooks.keys())
    for (const [answer, result] of possibleAnswers(hook, call.surface))
      courses.push({ assuming: { hook, answer }, timeline: timelineIf(hook, result) });
  return waiting ? undefined : { call, courses, unknownHooks: unknownHooks.size > 0 ? unknownHooks : NO_HOOKS };
}

/** Evaluates calls over a range, running hooks in rounds: one hook's answer can start another. */
export async function evaluateCalls<C extends PlacedCall>(
  subject: Subject,
  calls: readonly C[],
  known?: ReadonlyMap<C, Evaluation<C> | undefined>,
): Promise<Evaluation<C>[]> {
  let evaluations = calls.map((call) => known?.get(call) ?? evaluate(subject, call));
  while (evaluations.includes(undefined)) {
    await subject.hooks.runWaiting();
    evaluations = calls.map((call, i) => evaluations[i] ?? evaluate(subject, call));
  }
  return evaluations as Evaluation<C>[];
}
