import type { ListData } from '../model/changelog-data.js';
import { type ChangeId, FLIPS, LISTS, type ListName } from './data.generated.js';
import { positionOf } from './releases.js';

export type { ChangeId, ListName };

const NONE: readonly ChangeId[] = [];

/**
 * What one release does. Every question is tracked, and a call is evaluated again wherever an answer flips:
 * so ask only once the call has the change's shape.
 */
export interface Behaviour {
  has(change: ChangeId): boolean;
  /** For a release that the user names: whether this one is at `position` or later. `change` gives that its effect. */
  reaches(position: number, change: ChangeId): boolean;
}

/** The positions in RELEASES at which a change starts and stops holding, in turn. */
export const flipsOf = (change: ChangeId): readonly number[] => FLIPS[change];

/** A release's behaviour, which notes how far the answers that it gave stay true. */
export class ReleaseBehaviour implements Behaviour {
  /** The first later position at which an answer differs. */
  until = Number.POSITIVE_INFINITY;
  /** The changes whose answer differs there. */
  ending: readonly ChangeId[] = NONE;
  /** The changes whose answer was another on the release before. */
  begun: readonly ChangeId[] = NONE;

  /** The `withheld` changes answer as on the release before. */
  constructor(
    private readonly position: number,
    private readonly withheld: readonly ChangeId[] = NONE,
  ) {}

  has(change: ChangeId): boolean {
    const flips = FLIPS[change];
    let passed = 0;
    while (passed < flips.length && this.reaches(flips[passed] as number, change)) passed++;
    return passed % 2 === 1;
  }

  reaches(position: number, change: ChangeId): boolean {
    if (position < this.position) return true;
    if (position === this.position) {
      if (!this.begun.includes(change)) this.begun = [...this.begun, change];
      return !this.withheld.includes(change);
    }
    if (position < this.until) this.ending = [change];
    else if (position === this.until && !this.ending.includes(change)) this.ending = [...this.ending, change];
    this.until = Math.min(this.until, position);
    return false;
  }
}

export const behaviourOf = (release: string): Behaviour => new ReleaseBehaviour(positionOf(release));

interface Answer {
  readonly change: ChangeId;
  /** Set when the question was `reaches`. */
  readonly position: number | undefined;
  readonly answer: boolean;
}

const ask = (behaviour: Behaviour, change: ChangeId, position: number | undefined): boolean =>
  position === undefined ? behaviour.has(change) : behaviour.reaches(position, change);

/** A behaviour that keeps the questions it was asked, with the answers. */
export class TrackedBehaviour implements Behaviour {
  readonly answers: Answer[] = [];

  constructor(private readonly behaviour: Behaviour) {}

  has(change: ChangeId): boolean {
    return this.pass(change, undefined);
  }

  reaches(position: number, change: ChangeId): boolean {
    return this.pass(change, position);
  }

  private pass(change: ChangeId, position: number | undefined): boolean {
    const answer = ask(this.behaviour, change, position);
    if (!this.answers.some((known) => known.change === change && known.position === position))
      this.answers.push({ change, position, answer });
    return answer;
  }
}

/** A pure computation asks in the same order until an answer differs, so this asks nothing that it would not. */
function givesAll(answers: readonly Answer[], behaviour: Behaviour): boolean {
  for (const { change, position, answer } of answers) if (ask(behaviour, change, position) !== answer) return false;
  return true;
}

/** Computes a value once for all releases that answer its questions alike. Callers are still tracked as asking them. */
export function perBehaviour<T>(compute: (behaviour: Behaviour) => T): (behaviour: Behaviour) => T {
  const known: { readonly answers: readonly Answer[]; readonly value: T }[] = [];
  return (behaviour) => {
    for (const { answers, value } of known) if (givesAll(answers, behaviour)) return value;
    const tracked = new TrackedBehaviour(behaviour);
    const value = compute(tracked);
    known.push({ answers: tracked.answers, value });
    return value;
  };
}

interface ListEntry {
  always: boolean;
  readonly addedBy: ChangeId[];
  readonly removedBy: ChangeId[];
}

function indexList({ always, addedBy = {}, removedBy = {} }: ListData): Map<string, ListEntry> {
  const entries = new Map<string, ListEntry>();
  const entry = (key: string): ListEntry =>
    entries.get(key) ?? (entries.set(key, { always: false, addedBy: [], removedBy: [] }).get(key) as ListEntry);
  for (const key of always) entry(key).always = true;
  for (const [change, keys] of Object.entries(addedBy))
    for (const key of keys) entry(key).addedBy.push(change as ChangeId);
  for (const [change, keys] of Object.entries(removedBy))
    for (const key of keys) entry(key).removedBy.push(change as ChangeId);
  return entries;
}

const indexes: { [name in ListName]?: Map<string, ListEntry> } = {};

function entriesOf(name: ListName): Map<string, ListEntry> {
  indexes[name] ??= indexList(LISTS[name]);
  return indexes[name];
}

const anyHolds = (changes: readonly ChangeId[], behaviour: Behaviour): boolean =>
  changes.some((change) => behaviour.has(change));

/** Looks an entry up in a versioned list, consulting only the changes that add or remove that entry. */
export function isListed(behaviour: Behaviour, list: ListName, key: string): boolean {
  const entry = entriesOf(list).get(key);
  return !!entry && (entry.always || anyHolds(entry.addedBy, behaviour)) && !anyHolds(entry.removedBy, behaviour);
}

/** Every entry that a list has on any release. */
export const everListed = (list: ListName): string[] => [...entriesOf(list).keys()];

/** The changes that add an entry to a list. */
export const changesListing = (list: ListName, key: string): readonly ChangeId[] =>
  entriesOf(list).get(key)?.addedBy ?? [];
