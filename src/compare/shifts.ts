// A shift is one cause's effect on one call. Findings are shifts, grouped.

import { placeKey } from '../calls/generate/seeds.js';
import { FILE_TOOLS } from '../engine/tools/files.js';
import type { Decision, PlacedCall } from '../engine/types.js';
import type { SourcedCall } from '../model/call.js';
import type { Kind, Level } from '../model/report.js';
import type { Dropped, Hook, Source } from '../setup/types.js';
import { type ChangeId, ReleaseBehaviour } from '../versions/behaviour.js';
import type { Assumption } from './assumptions.js';
import type { Comparison } from './comparison.js';
import { type Course, type Evaluation, isSameHook, labelOf } from './evaluate.js';
import { kindOf, tightening } from './kinds.js';
import { asFarAs, endsOf, lastingMoves, type Move, sidesOf, standingMovesOf } from './moves.js';
import type { Timeline } from './timeline.js';

export type CheckedCall = PlacedCall & SourcedCall;

export interface Shift {
  /** The call, or the name of what else changed. */
  readonly subject: Evaluation<CheckedCall> | string;
  /** Absent when the cause is other managed settings. */
  readonly cause?: ChangeId;
  readonly position: number;
  readonly kind: Kind;
  /** On `from` and on `to`. */
  readonly before: string;
  readonly after: string;
  readonly source?: Source;
  readonly related?: Source;
  /** Whether it rests on this user's setup or calls, as against being what anyone gets. */
  readonly own: boolean;
  /** Set when it happens only if a hook whose answer is unknown answers so. */
  readonly assuming?: Assumption;
  /** Set when a guard of the user's only does more of what it was written for. */
  readonly intended?: boolean;
  /** Set when the source is an entry that makes a release drop its file. */
  readonly voidsFile?: boolean;
  /** For what is not a call. A call's level depends on how plausible the call is. */
  readonly level?: Level;
}

/** The entry that makes a release drop part of the setup on account of a change; of several, the one in a file that decided. */
export function entryAtFault(
  { setup, surface }: Comparison,
  { position, causes, older, newer }: Move<{ readonly by?: Source }>,
): Source | undefined {
  const isAtFault = ({ change, softenedBy }: Dropped): boolean =>
    causes.some((cause) => cause === change || cause === softenedBy);
  const decided = ({ entry }: Dropped): boolean =>
    [older, newer].some(({ by }) => by?.origin.file === entry.origin.file);
  const faultOn = (at: number): Dropped | undefined => {
    const { dropped, refusal } = setup.policy(new ReleaseBehaviour(at), surface);
    const faults = dropped.filter((fault) => fault.extent === 'file' && isAtFault(fault));
    return faults.find(decided) ?? faults[0] ?? (refusal && isAtFault(refusal) ? refusal : undefined);
  };
  return (faultOn(position - 1) ?? faultOn(position))?.entry;
}

const namesTool = (hook: Hook, tool: string): boolean => hook.matcher?.includes(tool) ?? false;

/** What a move is laid to: a dropped file's faulty entry, else what decided on the stricter side, else on the other. */
export function blame(
  comparison: Comparison,
  call: CheckedCall,
  move: Move<Decision>,
): Pick<Shift, 'source' | 'related' | 'own' | 'voidsFile'> {
  const loosens = tightening(move.older, move.newer) < 0;
  const stricter = loosens ? move.older : move.newer;
  const looser = loosens ? move.newer : move.older;
  const atFault = entryAtFault(comparison, move);
  const sources = [atFault, stricter.by, looser.by];
  const source = sources.find(Boolean);
  const related = sources.find((other) => other && other !== source);
  // Everyone loses or gains a built-in tool. That is the user's own only with a guard written for that very tool.
  const toolMoved = [stricter, looser].some(({ outcome, by }) => outcome === 'unavailable' && !by);
  const guardsTool =
    source?.kind === 'hook'
      ? namesTool(source, call.tool)
      : source?.kind === 'rule' && source.tool === call.tool && source.list !== 'allow';
  // A remote flag can hand a tool out before its release, so a call in history says nothing of a tool's arrival.
  const arrived = move.older.outcome === 'unavailable';
  if (toolMoved && (arrived || !guardsTool))
    return { own: call.origin === 'given' || (call.origin === 'history' && !arrived) };
  return { source, related, own: call.origin !== 'generated' || source !== undefined, voidsFile: !!atFault };
}

/** Whether a generated call is only stopped by a rule or hook that is about it, and that no hook had overruled. */
function isIntended(call: CheckedCall, before: Decision, after: Decision): boolean {
  const { by, outcome } = after;
  if (call.origin !== 'generated' || !by || by.kind === 'setting' || !(tightening(before, after) > 0)) return false;
  if (before.by?.kind === 'hook' && before.outcome === 'allow') return false;
  if (by.kind === 'hook') return !by.onFailure && !before.hooks.some(({ launch }) => isSameHook(launch.hook, by));
  // A deny rule that only makes a call prompt has not matched it: the release could not rule a match out.
  if (by.list === 'allow' || (by.list === 'deny' && (outcome === 'ask' || after.step !== 'deny-rule')))
    return outcome === 'unavailable';
  if (call.madeFor?.includes(placeKey(by)) || by.tool === call.tool) return !isPlainFormOfAllow(call, before);
  // A rule on reading that names the very file is about its edits too.
  return FILE_TOOLS.get(call.tool)?.access === 'write' || (!call.plain && !call.rate);
}

/** A skill's or an agent's own grants are meant to yield to the rules of the settings. */
const isPlainFormOfAllow = (call: CheckedCall & { origin: 'generated' }, { by }: Decision): boolean =>
  by?.kind === 'rule' && !call.active && !!call.plain && call.madeFor?.length === 1 && call.madeFor[0] === placeKey(by);

/** A deny rule that made an unrelated call prompt, as a match could not be ruled out, guarded nothing in it. */
function wasOnlyInDoubt(call: CheckedCall, { by, outcome, step }: Decision, after: Decision): boolean {
  const wasUnmatched = by?.kind === 'rule' && by.list === 'deny' && step !== 'deny-rule';
  const wasQuestioned = outcome === 'ask' || outcome === 'classifier';
  if (!wasUnmatched || !wasQuestioned || after.outcome !== 'allow') return false;
  return call.origin === 'history' || (call.origin === 'generated' && !call.madeFor?.includes(placeKey(by)));
}

/** A real call says nothing of the releases that lacked the mode it was made in. */
function sincePossible(call: CheckedCall, timeline: Timeline<Decision>, { range }: Comparison): Timeline<Decision> {
  const isPossible = ({ mode }: Decision): boolean => mode === call.mode;
  if (call.origin !== 'history' || !call.mode || range.downgrade || isPossible(timeline[0].value)) return timeline;
  const first = timeline.findIndex(({ last }) => isPossible(last));
  const step = timeline[first];
  return step ? [{ ...step, value: step.last }, ...timeline.slice(first + 1)] : timeline;
}

function shiftsOfCourse(comparison: Comparison, evaluation: Evaluation<CheckedCall>, course: Course): Shift[] {
  const { call } = evaluation;
  const timeline = sincePossible(call, course.timeline, comparison);
  if (timeline.length === 1) return [];
  const [oldest, newest] = endsOf(timeline);
  const [before, after] = sidesOf(timeline, comparison.range);
  const label = oldest.outcome === newest.outcome ? labelOf : (decision: Decision): string => decision.outcome;
  const direction = tightening(oldest, newest);
  return lastingMoves(standingMovesOf(timeline), label)
    .filter(({ older, newer }) => !(direction * tightening(older, newer) < 0))
    .map((move) => ({
      subject: evaluation,
      cause: move.causes[0],
      position: move.position,
      kind: wasOnlyInDoubt(call, before, after) ? 'newly-allowed' : kindOf(call.tool, before, after, move.causes[0]),
      before: label(before),
      after: label(after),
      ...blame(comparison, call, move),
      assuming: course.assuming,
      intended: move.causes.length > 0 && isIntended(call, before, after),
    }));
}

/** The shifts of a call between `from` and `to`; with `target`, between `from` and that position. */
export function shiftsOf(comparison: Comparison, evaluation: Evaluation<CheckedCall>, target?: number): Shift[] {
  if (evaluation.courses.every(({ timeline }) => timeline.length === 1)) return [];
  const [first, ...others] = evaluation.courses.map((course) =>
    target === undefined ? course : { ...course, timeline: asFarAs(course.timeline, target, comparison.range) },
  ) as [Course, ...Course[]];
  const plain = shiftsOfCourse(comparison, evaluation, first);
  const ends = ({ timeline }: Course): string => endsOf(timeline).map(labelOf).join();
  const differing = others.filter((course) => ends(course) !== ends(first));
  if (differing.length === 0) return plain;

  const doubt = differing.find(({ assuming }) => assuming && evaluation.unknownHooks.has(assuming.hook))?.assuming;
  const isNew = (shift: Shift): boolean =>
    !plain.some(({ cause, kind }) => cause === shift.cause && kind === shift.kind);
  return [
    ...(doubt ? plain.map((shift): Shift => ({ ...shift, assuming: { ...doubt, answer: 'nothing' } })) : plain),
    ...differing.flatMap((course) => shiftsOfCourse(comparison, evaluation, course).filter(isNew)),
  ];
}
