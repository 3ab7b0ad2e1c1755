// The entries of changelog-data/lists, and the releases on which each needs evidence.
import type { ListData } from '../../src/model/changelog-data.js';
import { flipsOf } from '../../src/versions/behaviour.js';
import { type ChangeId, LISTS, type ListName } from '../../src/versions/data.generated.js';
import { compareReleases, NEWEST, OLDEST, RELEASES } from '../../src/versions/releases.js';

export interface Entry {
  readonly key: string;
  /** `LIST: KEY`, as a recorded call names it. */
  readonly id: string;
  /** The changes that add or remove it. */
  readonly changes: readonly ChangeId[];
  /** The position of the first release that lists it. */
  readonly since: number;
}

/** A line of `read-only-flags` holds an entry for each flag, as `commands: flag`. */
export function keysIn(list: ListName, line: string): string[] {
  if (list !== 'read-only-flags') return [line];
  const [commands, flags = ''] = line.split(': ');
  return flags.split(' ').map((flag) => `${commands}: ${flag}`);
}

export function entriesOf(list: ListName): Entry[] {
  const { always, addedBy = {}, removedBy = {} }: ListData = LISTS[list];
  const changesOf = new Map(always.flatMap((line) => keysIn(list, line)).map((key) => [key, [] as ChangeId[]]));
  const original = new Set(changesOf.keys());
  for (const [change, lines] of [...Object.entries(addedBy), ...Object.entries(removedBy)])
    for (const key of lines.flatMap((line) => keysIn(list, line)))
      changesOf.set(key, [...(changesOf.get(key) ?? []), change as ChangeId]);
  return [...changesOf].map(([key, changes]) => ({
    key,
    id: `${list}: ${key}`,
    changes,
    since: original.has(key) ? 0 : Math.min(...changes.flatMap(flipsOf)),
  }));
}

export const LIST_NAMES = Object.keys(LISTS) as ListName[];

const listChanges = LIST_NAMES.flatMap(entriesOf).flatMap(({ changes }) => changes);

/** A change's own evidence shows one of its entries, which is not enough when it has more. */
const movesSeveral = (change: ChangeId): boolean => listChanges.indexOf(change) !== listChanges.lastIndexOf(change);

/** The oldest, the newest, and both sides of each release on which one of the entries comes or goes with others. */
export function releasesFor(entries: readonly Entry[]): string[] {
  const flips = entries.flatMap(({ changes }) => changes.filter(movesSeveral).flatMap(flipsOf));
  const sides = flips.flatMap((flip) => RELEASES.slice(Math.max(flip - 1, 0), flip + 1));
  return [...new Set([OLDEST, ...sides, NEWEST])].sort(compareReleases);
}
