import { type Behaviour, type ChangeId, flipsOf, ReleaseBehaviour } from '../versions/behaviour.js';

/** A value from one release on, until the next step. */
export interface TimelineStep<T> {
  /** A position in RELEASES. */
  readonly position: number;
  readonly value: T;
  /** The value on the step's last release. It has the same label, but perhaps for another reason. */
  readonly last: T;
  /** Empty on the first step. */
  readonly causes: readonly ChangeId[];
  /** Set when the causes were taken back, on the release at `from`, and a step that they hid stays in force. */
  readonly keptBy?: { readonly from: number; readonly step: TimelineStep<T> };
}

export type Timeline<T> = readonly [TimelineStep<T>, ...TimelineStep<T>[]];

/** Something that depends on the release, and the part of it whose change is worth a step. */
export interface Question<T> {
  ask(behaviour: Behaviour): T;
  label(value: T): string;
}

/**
 * The answer on every release from `low` to `high`. It is asked again only at the next release on which
 * a change that it consulted flips.
 */
export function timelineOf<T>(question: Question<T>, low: number, high: number): Timeline<T> {
  const steps: { position: number; value: T; last: T; causes: readonly ChangeId[] }[] = [];
  let ended: readonly ChangeId[] = [];
  for (let position = low; position <= high; ) {
    const behaviour = new ReleaseBehaviour(position);
    const value = question.ask(behaviour);
    const label = question.label(value);
    const current = steps.at(-1);
    if (!current) steps.push({ position, value, last: value, causes: [] });
    else if (question.label(current.value) === label) current.last = value;
    else {
      const suspects = [...new Set([...ended, ...behaviour.begun])];
      steps.push({ position, value, last: value, causes: causesAmong(suspects, question, position, label) });
    }
    ended = behaviour.ending;
    position = behaviour.until;
  }
  return steps.map((step, i) => {
    const [previous, next] = [steps[i - 1], steps[i + 1]];
    if (!previous) return step;
    const endsElsewhere =
      next?.causes.some((cause) => step.causes.includes(cause)) &&
      question.label(next.value) !== question.label(previous.value);
    if (next && endsElsewhere) return withKeeper(step, next.position, next.value, question);
    return withKeeper(step, (next?.position ?? high + 1) - 1, step.value, question);
  }) as unknown as Timeline<T>;
}

/**
 * A passing change can hide the step of a lasting one, which leads to `value` by the release at `last`.
 * That shows in the timeline as it would be without the passing one.
 */
function withKeeper<T>(step: TimelineStep<T>, last: number, value: T, question: Question<T>): TimelineStep<T> {
  const { position, causes } = step;
  const reverts = causes.map((cause) => flipsOf(cause).filter((flip) => flip >= position && flip <= last));
  if (causes.length === 0 || reverts.some(({ length }) => length === 0 || length % 2 === 1)) return step;
  const earlier = new ReleaseBehaviour(position - 1);
  const ask = (behaviour: Behaviour): T =>
    question.ask({
      has: (change) => (causes.includes(change) ? earlier : behaviour).has(change),
      reaches: (at, change) => behaviour.reaches(at, change),
    });
  const without = timelineOf({ ask, label: question.label }, position - 1, last);
  const keeper = without.at(-1) as TimelineStep<T>;
  if (keeper.causes.length === 0 || question.label(keeper.value) !== question.label(value)) return step;
  return { ...step, keptBy: { from: Math.max(...reverts.flat()), step: keeper } };
}

/** Of the changes that flip together on a release, a smallest set that gives the new label without the others. */
function causesAmong<T>(suspects: ChangeId[], question: Question<T>, position: number, label: string): ChangeId[] {
  let withheld: ChangeId[] = [];
  for (const suspect of suspects.toReversed()) {
    if (withheld.length === suspects.length - 1) break;
    const without = [...withheld, suspect];
    if (question.label(question.ask(new ReleaseBehaviour(position, without))) === label) withheld = without;
  }
  return suspects.filter((change) => !withheld.includes(change));
}

export const stepAt = <T>(timeline: Timeline<T>, position: number): TimelineStep<T> =>
  timeline.findLast((step) => step.position <= position) ?? timeline[0];
