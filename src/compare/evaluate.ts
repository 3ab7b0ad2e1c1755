import { decide, SILENCE } from '../engine/decide.js';
import type { Decision, HookResult, HookResults, PlacedCall } from '../engine/types.js';
import type { Outcome } from '../model/decision.js';
import type { Hook, Setup } from '../setup/types.js';
import { type Assumption, possibleAnswers } from './assumptions.js';
import type { Comparison } from './comparison.js';
import type { HookCache } from './hook-cache.js';
import { isAlwaysAlike, type Sent, sentTo } from './hook-differences.js';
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
  /** Those of them that some release starts otherwise, with what each release sends, oldest first. */
  readonly sentDifferently?: readonly { readonly hook: Hook; readonly sent: readonly Sent[] }[];
}

/** An outcome as it is compared and recorded. `deny-unreported` is a `deny` that `permission_denials` leaves out. */
export type Label = Outcome | 'deny-unreported';

/** What must differ for a call to count as changed. */
export const labelOf = ({ outcome, reported }: Pick<Decision, 'outcome' | 'reported'>): Label =>
  outcome === 'deny' && reported === false ? 'deny-unreported' : outcome;

export const hooksAreSilent = ({ courses }: Evaluation): boolean =>
  courses[0].timeline.every(({ value }) => value.hooks.every((run) => run.answer === 'none' && !run.updatedInput));

const NO_HOOKS: ReadonlyMap<Hook, string> = new Map();

/** What a call is evaluated under. */
export type SetupOverRange = Pick<Comparison, 'setup' | 'toSetup' | 'hooks'> & {
  readonly range: Pick<Range, 'low' | 'high'>;
};

/** Other managed settings on `to` add a last step that has no causes. */
export function timelineUnder<T>(
  { setup, toSetup, range }: SetupOverRange,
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

/** How a verdict uses hooks. Without it, every hook is run for every call, and taken at its word. */
export interface HookUse {
  isNeeded(hook: Hook): boolean;
  /** The hooks that refuse every call, each with what it says. The call is also judged without them. */
  readonly refusing: ReadonlyMap<Hook, string>;
}

/** A hook whose answer to one call is open. */
interface OpenHook {
  reason: string;
  wasRun: boolean;
  /** Sums up which evaluations started it. Hooks that are always started together can stand for each other. */
  starts: number;
  readonly sent: Sent[];
}

/** Undefined while one of the call's hooks has yet to run. */
export function evaluate<C extends PlacedCall>(
  under: SetupOverRange,
  call: C,
  use?: HookUse,
): Evaluation<C> | undefined {
  const open = new Map<Hook, OpenHook>();
  let waiting = false;
  let asked = 0;
  const timelineIf = (assumed?: Hook, result: HookResult = SILENCE): Timeline<Decision> => {
    const results: HookResults = (launch) => {
      const { hook } = launch;
      const outcome = under.hooks.lookup(launch, use?.isNeeded(hook));
      waiting ||= !outcome;
      if (!outcome) return SILENCE;
      const wasRun = outcome.kind !== 'unknown';
      const refusal = use?.refusing.get(hook);
      const reason = wasRun ? use && (outcome.noAnswer ?? refusal) : (refusal ?? outcome.reason);
      if (reason === undefined) return outcome as HookResult;
      const known = open.get(hook) ?? { reason, wasRun, starts: 0, sent: [] };
      open.set(hook, known);
      known.starts = (known.starts * 31 + asked) | 0;
      if (assumed) return isSameHook(hook, assumed) ? result : SILENCE;
      if (use) known.sent.push(sentTo(launch));
      return wasRun ? outcome : SILENCE;
    };
    return timelineUnder<Decision>(under, (setup) => ({
      label: labelOf,
      ask(behaviour) {
        asked++;
        return decide(setup, call, behaviour, results);
      },
    }));
  };

  const courses: [Course, ...Course[]] = [{ timeline: timelineIf() }];
  if (waiting) return undefined;
  if (open.size === 0) return { call, courses, unknownHooks: NO_HOOKS };

  const tried: [Hook, OpenHook][] = [];
  for (const [hook, own] of open) {
    const { reason, wasRun } = own;
    const isAlike = ([other, { starts }]: [Hook, OpenHook]): boolean =>
      starts === own.starts && other.event === hook.event && other.onFailure === hook.onFailure;
    if (wasRun) courses.push({ assuming: { hook, answer: 'nothing', reason, wasRun }, timeline: timelineIf(hook) });
    if (use && tried.some(isAlike)) continue;
    tried.push([hook, own]);
    for (const [answer, result] of possibleAnswers(hook, call.surface))
      courses.push({ assuming: { hook, answer, reason, wasRun }, timeline: timelineIf(hook, result) });
  }
  if (waiting) return undefined;
  const unknown = [...open].filter(([hook]) => !use?.refusing.has(hook));
  const sentDifferently = unknown.flatMap(([hook, { sent }]) => (isAlwaysAlike(sent) ? [] : { hook, sent }));
  return {
    call,
    courses,
    unknownHooks: new Map(unknown.map(([hook, { reason }]) => [hook, reason])),
    ...(sentDifferently.length > 0 && { sentDifferently }),
  };
}

/** Runs hooks in rounds, until every call has its evaluation: one hook's answer can start another. */
export async function inRounds<C, E>(
  hooks: HookCache,
  calls: readonly C[],
  attempt: (call: C, index: number) => E | undefined,
): Promise<E[]> {
  let evaluations = calls.map(attempt);
  while (evaluations.includes(undefined)) {
    await hooks.runWaiting();
    evaluations = calls.map((call, i) => evaluations[i] ?? attempt(call, i));
  }
  return evaluations as E[];
}

/** Evaluates calls over a range, running every hook that they start. */
export const evaluateCalls = <C extends PlacedCall>(
  under: SetupOverRange,
  calls: readonly C[],
): Promise<Evaluation<C>[]> => inRounds(under.hooks, calls, (call) => evaluate(under, call));
