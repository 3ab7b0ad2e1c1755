// A shift is one cause's effect on one call. Findings are shifts, grouped.

import type { Decision, PlacedCall } from '../engine/types.js';
import type { SourcedCall } from '../model/call.js';
import type { Kind } from '../model/report.js';
import type { Dropped, Hook, Source } from '../setup/types.js';
import { type ChangeId, ReleaseBehaviour } from '../versions/behaviour.js';
import type { Assumption } from './assumptions.js';
import type { Comparison } from './comparison.js';
import { type Course, type Evaluation, labelOf } from './evaluate.js';
import { kindOf, tightening } from './kinds.js';
import { endsOf, lastingMoves, type Move, movesOf, sidesOf } from './moves.js';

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
}

/** The entry that makes a release drop part of the setup on account of a change. */
export function entryAtFault({ setup, surface }: Comparison, { position, causes }: Move<unknown>): Source | undefined {
  const isAtFault = ({ change, softenedBy }: Dropped): boolean =>
    causes.some((cause) => cause === change || cause === softenedBy);
  const faultOn = (at: number): Dropped | undefined => {
    const { dropped, refusal } = setup.policy(new ReleaseBehaviour(at), surface);
    return (
      dropped.find((fault) => fault.extent === 'file' && isAtFault(fault)) ??
      (refusal && isAtFault(refusal) ? refusal : undefined)
    );
  };
  return (faultOn(position - 1) ?? faultOn(position))?.entry;
}

const namesTool = (hook: Hook, tool: string): boolean => hook.matcher?.includes(tool) ?? false;

/** What a move is laid to: a dropped file's faulty entry, else what decided on the stricter side, else on the other. */
export function blame(
  comparison: Comparison,
  call: CheckedCall,
  move: Move<Decision>,
): Pick<Shift, 'source' | 'related' | 'own'> {
  const loosens = tightening(move.older, move.newer) < 0;
  const stricter = loosens ? move.older : move.newer;
  const looser = loosens ? move.newer : move.older;
  const sources = [entryAtFault(comparison, move), stricter.by, looser.by];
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
  return { source, related, own: call.origin !== 'generated' || source !== undefined };
}

function shiftsOfCourse(
  comparison: Comparison,
  evaluation: Evaluation<CheckedCall>,
  { timeline, assuming }: Course,
): Shift[] {
  if (timeline.length === 1) return [];
  const [oldest, newest] = endsOf(timeline);
  const [before, after] = sidesOf(timeline, comparison.range);
  const label = oldest.outcome === newest.outcome ? labelOf : (decision: Decision): string => decision.outcome;
  const direction = tightening(oldest, newest);
  return lastingMoves(movesOf(timeline), label)
    .filter(({ older, newer }) => !(direction * tightening(older, newer) < 0))
    .map((move) => ({
      subject: evaluation,
      cause: move.causes[0],
      position: move.position,
      kind: kindOf(evaluation.call.tool, before, after, move.causes[0]),
      before: label(before),
      after: label(after),
      ...blame(comparison, evaluation.call, move),
      assuming,
    }));
}

export function shiftsOf(comparison: Comparison, evaluation: Evaluation<CheckedCall>): Shift[] {
  const { courses } = evaluation;
  if (courses.every(({ timeline }) => timeline.length === 1)) return [];
  const plain = shiftsOfCourse(comparison, evaluation, courses[0]);
  const unknownHook = courses[1]?.assuming?.hook;
  const ends = ({ timeline }: Course): string => endsOf(timeline).map(labelOf).join();
  if (!unknownHook || courses.every((course) => ends(course) === ends(courses[0]))) return plain;

  const isNew = (shift: Shift): boolean => !plain.some(({ cause }) => cause === shift.cause);
  return [
    ...plain.map((shift): Shift => ({ ...shift, assuming: { hook: unknownHook, answer: 'nothing' } })),
    ...courses.slice(1).flatMap((course) => shiftsOfCourse(comparison, evaluation, course).filter(isNew)),
  ];
}
