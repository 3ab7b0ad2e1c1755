// A track is a subject that is not a call, such as a hook or a setting, with its state on every release.
import type { Kind, Level } from '../../model/report.js';
import type { Setup, Source } from '../../setup/types.js';
import type { Behaviour } from '../../versions/behaviour.js';
import type { Assumption } from '../assumptions.js';
import type { Comparison } from '../comparison.js';
import { timelineUnder } from '../evaluate.js';
import { asFarAs, lastingMoves, type Move, sidesOf, standingMovesOf } from '../moves.js';
import { entryAtFault, type Shift } from '../shifts.js';
import type { Timeline } from '../timeline.js';

export interface State {
  /** A word or two, shown as `before → after`. The state has moved when this differs. */
  readonly label: string;
  readonly by?: Source;
}

export interface Track {
  /** Shown as a finding's example, such as `this Stop hook`. */
  readonly subject: string;
  readonly timeline: Timeline<State>;
  /** What it means that the state on `from` became another. Undefined when that is not worth a finding. */
  weigh(before: State, after: State): { readonly kind: Kind; readonly level: Level } | undefined;
  /** Set when it cannot be known whether the move matters to a hook. A break then makes the answer incomplete. */
  readonly assuming?: Assumption;
}

/** For something that works in one state alone: to leave that state is a break, and any other move is worth knowing. */
export const worksOnlyWhen =
  (working: string, loss: Kind = 'stops-working'): Track['weigh'] =>
  (before) =>
    before.label === working ? { kind: loss, level: 'breaks' } : { kind: 'newly-active', level: 'worth-knowing' };

const label = (state: State): string => state.label;

/** `ask` is asked again only on the releases where a change that it consulted flips. */
export const stateTimeline = (
  comparison: Comparison,
  ask: (setup: Setup, behaviour: Behaviour) => State,
): Timeline<State> =>
  timelineUnder<State>(comparison, (setup) => ({ label, ask: (behaviour) => ask(setup, behaviour) }));

export const sourceOfMove = (comparison: Comparison, move: Move<State>): Source | undefined =>
  entryAtFault(comparison, move) ?? move.older.by ?? move.newer.by;

/** The shifts of a track between `from` and `to`; with `target`, between `from` and that position. */
export function shiftsOfTrack(comparison: Comparison, track: Track, target?: number): Shift[] {
  const { subject, weigh, assuming } = track;
  const timeline = target === undefined ? track.timeline : asFarAs(track.timeline, target, comparison.range);
  const [before, after] = sidesOf(timeline, comparison.range);
  const weight = before.label !== after.label && weigh(before, after);
  if (!weight) return [];
  return lastingMoves(standingMovesOf(timeline), label).map((move) => {
    const source = sourceOfMove(comparison, move);
    const own = move.older.by ?? move.newer.by;
    return {
      subject,
      cause: move.causes[0],
      position: move.position,
      ...weight,
      before: before.label,
      after: after.label,
      source,
      related: own === source ? undefined : own,
      own: !!source || weight.level === 'breaks',
      voidsFile: !!entryAtFault(comparison, move),
      assuming,
    };
  });
}
