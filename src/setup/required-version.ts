import type { Behaviour } from '../versions/behaviour.js';
import { compareReleases, RELEASES } from '../versions/releases.js';
import { mergedSetting } from './merge.js';
import type { Node } from './tree.js';
import type { Dropped } from './types.js';

const CHANGE = 'required-version-gates-start';
const VERSION = /^(?:0|[1-9]\d{0,8})(?:\.(?:0|[1-9]\d{0,8})){2}$/;

/** The managed bound that keeps a release from starting. One that is not a version is ignored. */
export function refusalOverVersion(trees: readonly Node[], behaviour: Behaviour): Dropped | undefined {
  const managed = trees.filter(({ origin }) => origin.scope === 'managed');
  function reachesFirst(fits: (release: string) => boolean): boolean {
    const position = RELEASES.findIndex(fits);
    return position >= 0 && behaviour.reaches(position, CHANGE);
  }
  function refusal(key: string, reason: string, isOutside: (bound: string) => boolean): Dropped | undefined {
    const entry = mergedSetting(managed, key);
    if (typeof entry?.value !== 'string' || !VERSION.test(entry.value)) return undefined;
    const refuses = behaviour.has(CHANGE) && isOutside(entry.value);
    return refuses ? { entry, extent: 'entry', reason, change: CHANGE, lost: [] } : undefined;
  }
  const isBelow = (minimum: string): boolean => !reachesFirst((release) => compareReleases(release, minimum) >= 0);
  const isAbove = (maximum: string): boolean => reachesFirst((release) => compareReleases(release, maximum) > 0);
  return (
    refusal('requiredMinimumVersion', 'a minimum version that this release is below', isBelow) ??
    refusal('requiredMaximumVersion', 'a maximum version that this release is above', isAbove)
  );
}
